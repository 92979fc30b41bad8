// The same cards as front.svg.
#set page(paper: "a4", margin: (x: 18mm, y: 26mm))
#set text(font: "Source Sans 3", size: 5mm, fill: white)

#let front(row) = box(width: 58mm, height: 81mm)[
  #image("art/" + row.art, width: 100%, height: 100%, fit: "cover")
  #place(top + left, dx: 8mm, dy: 10mm, row.name)
]

#grid(columns: 3, ..csv("cards.csv", row-type: dictionary).map(front))

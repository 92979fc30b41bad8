// The same cards as front.svg and back.svg.
#import "sheets.typ": height, print, width
#set text(font: "Source Sans 3", size: 2.8mm, top-edge: 0.75em, bottom-edge: -0.25em)
#set par(leading: 0.25em)
#let rows = csv("cards.csv", row-type: dictionary)

#let front(row) = block(width: width, height: height, fill: rgb(row.colour))[
  #place(dx: 6mm, dy: 6mm, rect(width: 46mm, height: 69mm, radius: 3mm, fill: rgb("#fffdf6")))
  #place(dx: 8mm, dy: 8mm, circle(radius: 3.5mm, fill: rgb(row.colour)))
  #place(dx: 8mm, dy: 9.6mm, block(width: 7mm, align(center, text(4.5mm, white, strong(row.cost)))))
  #place(dx: 17mm, dy: 10.1mm, text(3.5mm, strong(row.name)))
  #place(dx: 13mm, dy: 17mm, image("art/" + row.art, width: 32mm))
  #place(dx: 8mm, dy: 52.3mm, block(width: 42mm, row.rules))
]

#print(rows.map(front))

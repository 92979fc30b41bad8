// The same cards as front.svg and back.svg. `--input each=page` gives one front a page, for PNG.
#set text(font: "Source Sans 3", size: 2.8mm, top-edge: 0.75em, bottom-edge: -0.25em)
#set par(leading: 0.25em)
#let (width, height) = (58mm, 81mm)
#let rows = csv("cards.csv", row-type: dictionary)

#let front(row) = block(width: width, height: height, fill: rgb(row.colour))[
  #place(dx: 6mm, dy: 6mm, rect(width: 46mm, height: 69mm, radius: 3mm, fill: rgb("#fffdf6")))
  #place(dx: 8mm, dy: 8mm, circle(radius: 3.5mm, fill: rgb(row.colour)))
  #place(dx: 8mm, dy: 9.6mm, block(width: 7mm, align(center, text(4.5mm, white, strong(row.cost)))))
  #place(dx: 17mm, dy: 10.1mm, text(3.5mm, strong(row.name)))
  #place(dx: 13mm, dy: 17mm, image("art/" + row.art, width: 32mm))
  #place(dx: 8mm, dy: 52.3mm, block(width: 42mm, row.rules))
]

#let crop-marks = for (index, inset) in range(3).map(i => ((i, 3mm), (i + 1, -3mm))).join() {
  for y in (22mm, 271mm) {
    place(dx: 18mm + index * width + inset, dy: y, line(end: (0mm, 4mm), stroke: 0.25pt))
  }
  for x in (13mm, 193mm) {
    place(dx: x, dy: 27mm + index * height + inset, line(end: (4mm, 0mm), stroke: 0.25pt))
  }
}

#let sheet(faces, direction) = page(paper: "a4", margin: 0mm, background: crop-marks, {
  set text(dir: direction)
  place(left, dx: 18mm, dy: 27mm, grid(columns: (width,) * 3, ..faces))
})

#if sys.inputs.at("each", default: "sheet") == "page" {
  set page(width: width, height: height, margin: 0mm)
  rows.map(front).join(pagebreak())
} else {
  let back = image("back.svg", width: width)
  for batch in rows.chunks(9) {
    sheet(batch.map(front), ltr)
    sheet((back,) * batch.len(), rtl)
  }
}

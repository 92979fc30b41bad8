// Puts fronts on A4 sheets, each followed by its backs. `--input each=page` gives one front a page, for PNG.
#let (width, height) = (58mm, 81mm)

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

#let print(fronts) = if sys.inputs.at("each", default: "sheet") == "page" {
  set page(width: width, height: height, margin: 0mm)
  fronts.join(pagebreak())
} else {
  let back = image("back.svg", width: width)
  for batch in fronts.chunks(9) {
    sheet(batch, ltr)
    sheet((back,) * batch.len(), rtl)
  }
}

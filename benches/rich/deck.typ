// The same cards as front.svg. Typst has no QR codes of its own, so it gets this one ready made.
#import "sheets.typ": height, print, width
#set text(font: "Source Sans 3", size: 2.8mm, top-edge: 0.9em, bottom-edge: -0.35em)
#set par(leading: 0em, spacing: 0.25em)
#set list(spacing: 0.25em, tight: false, body-indent: 0.4em)
#let rows = csv("cards.csv", row-type: dictionary)
#let keywords = regex("\b(" + csv("keywords.csv").slice(1).flatten().join("|") + ")\b")
#let (paper, room) = (rgb("#fffdf6"), 29mm)

#let rich(rules) = {
  set text(hyphenate: true)
  show keywords: set text(weight: "bold", fill: rgb("#2266bb"))
  show regex("\(.*?\)"): emph
  show ":gem:": box(baseline: 0.15em, image("icons/gem.svg", height: 1em))
  for line in rules.split("\n") {
    if line.starts-with("- ") { list.item(line.slice(2)) } else { par(line) }
  }
}

#let words(row, scale) = block(width: 42mm, {
  let parts = (text(2.8mm * scale, rich(row.rules)),)
  if row.flavour != "" {
    parts.push(rect(width: 100%, height: 0.2mm, fill: rgb(row.colour)))
    parts.push(text(2.5mm * scale, emph(row.flavour)))
  }
  stack(spacing: 1mm * scale, ..parts)
})

// As large as fits, to within 1%.
#let fitted(row) = context {
  let fits(scale) = measure(words(row, scale)).height <= room
  let (low, high) = if fits(1) { (1, 1) } else { (0.5, 1) }
  while high - low > 0.01 {
    let middle = (low + high) / 2
    if fits(middle) { low = middle } else { high = middle }
  }
  words(row, low)
}

#let picture(row) = block(width: 46mm, height: 42mm, fill: rgb("#dfe6f2"), clip: true, {
  let side = 46mm * float(row.zoom)
  let top = calc.max(42mm - side, calc.min(0mm, 21mm - side * int(row.focus) / 100))
  place(dx: 23mm - side / 2, dy: top, block(width: side, height: side, image("art/" + row.art, width: side)))
})

#let front((index, row)) = block(width: width, height: height, fill: rgb(row.colour))[
  #place(dx: 6mm, dy: 14mm, picture(row))
  #place(dx: 6mm, dy: 6mm, block(height: 6.5mm, inset: (x: 2.5mm, top: 1.25mm), radius: 3.25mm, fill: paper, text(3.5mm, strong(row.name))))
  #place(bottom, dx: 6mm, dy: -16mm, block(inset: 2mm, radius: 2mm, fill: paper, align(top, fitted(row))))
  #place(dx: 6.5mm, dy: 71.75mm, text(2.5mm, white)[#(index + 1)/#rows.len()])
  #place(dx: 42mm, dy: 66mm, image("qr.svg", width: 10mm))
]

#print(rows.enumerate().map(front))

#import "type.typ": *
#import "drawing.typ": drawing
#let own = look.floats

#let caption(word, number, text, apart: false) = block(width: 100%, above: 6pt, below: 6pt, {
  set align(if own.centred { center } else { left })
  styled(own.caption, {
    styled(own.label, word + " " + str(number) + if not apart { own.stop })
    if apart { linebreak() }
    runs(text)
  })
})

#let picture(item, number) = {
  let art = layout(room => drawing(item.marks, room.width, 110pt + room.width / 8, own.drawing_font))
  let words = caption(own.figure_word, number, item.caption)
  if own.beside and item.wide { grid(columns: (1fr, 3fr), gutter: 12pt, words, art) } else {
    block(width: 100%, inset: 5pt, stroke: if own.framed { 0.5pt + accent }, art + words)
  }
}

#let tabular(item, number) = {
  let last = item.rows.len() - 1
  caption("Table", number, item.caption, apart: own.label_apart)
  set par(justify: false, leading: 0.2em)
  styled(own.cells, {
    show table.cell.where(y: 0): set text(weight: if own.rules == "three" { "regular" } else { "bold" })
    table(
      columns: (auto,) + (if item.wide and not item.wordy { auto } else { 1fr },) * (item.rows.first().len() - 1),
      align: (x, y) => if x == 0 or own.framed or item.wordy { left } else { center },
      inset: (x: if item.wide { 7pt } else { 3pt }, y: 2pt),
      fill: (x, y) => if own.rules == "stripes" and calc.even(y) { accent.lighten(88%) },
      stroke: (x, y) => if own.rules == "grid" { 0.4pt } else if own.rules == "rows" { (y: 0.3pt) }
        else if own.rules == "three" { (top: if y < 2 { 0.6pt }, bottom: if y == last { 0.6pt }) },
      ..item.rows.flatten(),
    )
    block(above: 4pt, text(0.92em, item.note))
  })
}

#let algorithm(item) = block(width: 100%, stroke: (y: 0.8pt), inset: (y: 3pt), {
  block(width: 100%, stroke: (bottom: 0.4pt), inset: (bottom: 3pt))[*Algorithm 1:* #runs(item.caption)]
  for (depth, step) in item.steps { h(1em + depth * 1.5em) + runs(step) + linebreak() }
})

#let panel(item) = block(width: 100%, inset: 7pt, fill: if own.centred { none } else { accent.lighten(88%) },
  stroke: if own.centred or own.framed { 0.6pt + accent }, {
  set align(left)
  if own.label_apart { title-line(2, item.title) } else { apart(0, 0.4, styled(own.label, item.title)) }
  set text(font: own.caption.font, size: own.caption.size * 1em)
  if own.rules == "three" { list(..item.points) } else { item.points.join(" ") }
})

#let display(item, number) = block(width: 100%, breakable: false, {
  set align(left)
  set par.line(numbering: none)
  if item.kind == "figure" { picture(item, number) }
  else if item.kind == "table" { tabular(item, number) } else { algorithm(item) }
})

#let floated(item, number) = {
  let wide = item.at("wide", default: false)
  place(auto, float: true, scope: if wide { "parent" } else { "column" }, clearance: 14pt,
    pad(left: if wide { -inset } else { 0pt }, display(item, number)))
}

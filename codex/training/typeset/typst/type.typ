// The inputs, and text in a face.
#let paper = json(bytes(sys.inputs.paper))
#let look = json(bytes(sys.inputs.look))
#let accent = rgb(look.accent)
#let size = look.text.size * 1pt
#let leading = (look.text.pitch - 1) * 1em
#let inset = look.page.inset * 1pt

#let styled(face, body) = {
  let has(trait) = trait in face.traits
  set text(font: face.font, size: face.size * 1em, fill: rgb(face.colour))
  set text(weight: "bold") if has("bold")
  set text(style: "italic") if has("italic")
  if has("upper") { body = upper(body) }
  if has("underlined") { body = underline(body) }
  if has("small-caps") {
    show regex("\p{Ll}+"): letters => text(0.8em, upper(letters))
    body
  } else { body }
}

#let runs(list) = for run in list {
  if run.formula != none { eval(run.formula.typst, mode: "math") } else {
    let faces = (bold: strong, italic: emph, mono: raw, footnote: footnote)
    faces.raised = super.with(typographic: false)
    faces.at(run.face, default: text)(run.text)
  }
}

// A block with this many ems of white more than lines have between them.
#let apart(above, below, ..options, body) = block(
  width: 100%, above: leading + above * size, below: leading + below * size, ..options, body,
)

#let title-line(rank, body) = {
  let face = look.headings.ranks.at(rank - 1)
  let ornament = if rank == 1 { look.headings.ornament }
  let options = (
    if ornament == "under" { (stroke: (bottom: 0.6pt + accent), inset: (bottom: 2pt)) }
    else if ornament == "over" { (stroke: (top: 1pt + accent), inset: (top: 3pt)) }
    else if ornament == "band" { (fill: accent.lighten(85%), inset: 3pt) } else { (:) }
  )
  apart(face.above, face.below, sticky: true, ..options, {
    set par(justify: false)
    set text(hyphenate: false)
    set align(center) if "centred" in face.traits
    if ornament == "square" { box(square(size: 0.7em, fill: accent)) + h(0.4em) }
    styled(face, body)
  })
}

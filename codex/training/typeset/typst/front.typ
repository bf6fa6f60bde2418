#import "type.typ": *
#let (own, front) = (look.front, paper.front)
#let name(author) = author.given + " " + author.family
#let mark(i) = numbering(own.marks, i + 1)
#let raised = super.with(typographic: false)
#let marked = own.byline in ("marked", "degrees")
#let side-bar = inset > 0pt or "side" in (own.affiliations_at, own.notes_at, own.authors_at)
#let ragged(body) = { set par(justify: false); set text(hyphenate: false); body }

#let masthead = if own.masthead != false {
  let journal = if own.masthead == "small" { styled(own.small, emph(front.journal)) } else {
    text(font: own.title.font, 1.9em, weight: "bold", fill: accent, front.journal)
  }
  let imprint = styled(own.small, front.imprint + linebreak() + "https://doi.org/" + front.doi)
  ragged(if own.masthead == "banner" {
    apart(0, 1.5, fill: luma(232), inset: 9pt, align(center, journal + linebreak() + imprint))
  } else {
    apart(0, 1.8, stroke: (bottom: 0.7pt + accent), inset: (bottom: 5pt),
      grid(columns: (1fr, auto), align: (left, right), journal, imprint))
  })
}

#let authors-at = if marked { own.authors_at } else { "under" }
#let byline = if marked {
  let joint = if authors-at == "side" { linebreak() } else { own.joint }
  styled(own.authors, front.authors.enumerate().map(((i, author)) => {
    name(author) + if own.byline == "degrees" { (", MD", ", PhD", ", MSc").at(calc.rem(i, 3)) }
    if front.affiliations.len() > 1 { raised(author.affiliations.map(mark).join(",")) }
    if i == 0 { "*" }
  }).join(joint, last: if joint == ", " { " and " } else { joint }))
} else {
  let card(author) = {
    styled(own.authors, name(author)) + linebreak()
    styled(own.affiliation, front.affiliations.at(author.affiliations.first()))
  }
  let across = if own.byline == "grid" or front.authors.len() > 4 { calc.min(front.authors.len(), 3) } else { 1 }
  grid(columns: (1fr,) * across, gutter: 10pt, ..front.authors.map(card))
}

// The small print that the look puts in this place.
#let small-print(place) = {
  if own.affiliations_at == place and marked {
    let lines = front.affiliations.enumerate().map(((i, text)) => {
      if front.affiliations.len() > 1 { raised(mark(i)) }
      text
    })
    apart(0.6, 0.6, styled(own.affiliation, lines.join(if own.affiliations_run { "; " } else { linebreak() })))
  }
  if own.notes_at == place {
    for note in front.notes { apart(0.3, 0.3, styled(own.small, note)) }
  }
}

#let keywords(joint, after) = if front.keywords != () {
  apart(0.7, 0.7, styled(own.part, own.keywords_word + ":") + after + front.keywords.join(joint))
}

#let abstract = {
  if own.abstract_label == "heading" { title-line(1, own.abstract_word) }
  apart(0, 0.5, styled(own.abstract, {
    if own.abstract_label == "run-in" { styled(own.part, "Abstract") + h(0.7em) }
    front.abstract.map(((label, text)) => {
      if label != "" and own.parts == "headed" { styled(own.part, label) + linebreak() }
      else if label != "" { styled(own.part, label + ": ") }
      text
    }).join(if own.parts == "run" { " " } else { parbreak() })
  }))
}

#let summary = {
  let whole = abstract + text(own.abstract.size * 1em, keywords(own.keywords_joint, " "))
  if own.abstract_at == "inset" { pad(x: 3em, whole) }
  else if own.abstract_at == "shaded" { apart(1, 1, fill: accent.lighten(90%), inset: 9pt, whole) }
  else if own.abstract_at == "beside keywords" {
    apart(1, 1, stroke: (y: 0.5pt), inset: (y: 7pt), grid(columns: (1fr, 2.6fr), gutter: 18pt,
      ragged(styled(own.small, keywords(linebreak(), linebreak()))), abstract))
  } else { apart(1.2, 1.2, whole) }
  if front.translation != none and own.marks == "1" {
    apart(0.5, 1, styled(own.abstract, styled(own.part, "Resumen") + linebreak() + front.translation.last()))
  }
  small-print("after")
}

#let head = ragged({
  set align(center) if own.centred
  if own.kind != false { apart(0, 0.8, text(own.kind_size * 1em, styled(own.part, own.kind))) }
  if authors-at == "over" { apart(0, 0.6, byline) }
  apart(0.5, 1.3, {
    set par(leading: 0.2em) if look.text.pitch < 1.45
    let (first, ..rest) = front.title.split(": ")
    styled(own.title, if own.subtitle == false or rest == () { front.title } else {
      first + linebreak() + text(own.subtitle * 1em, rest.join(": "))
    })
    if front.translation != none { apart(0.7, 0, styled(own.translation, front.translation.first())) }
  })
  if authors-at == "under" { apart(0, 0.6, byline) }
  small-print("under")
})

#let first-page = {
  let main = head + if own.title_page { pagebreak() } + if own.abstract_at != "column" { summary }
  let side = ragged(if authors-at == "side" { apart(0, 1, byline) } + small-print("side"))
  let whole = if inset > 0pt {
    pad(left: -inset, masthead)
    place(dx: -inset, dy: 90pt, box(width: inset - 14pt, side))
    main
  } else {
    masthead
    if side-bar { grid(columns: (1fr, 3fr), gutter: 16pt, pad(top: 50pt, side), main) } else { main }
  }
  if look.page.columns == 1 { whole } else {
    place(top, float: true, scope: "parent", clearance: 18pt, block(width: 100%, whole))
  }
  if small-print("foot") != none {
    place(bottom, float: true, scope: if own.affiliations_run { "parent" } else { "column" },
      block(width: 100%, line(length: 30%, stroke: 0.4pt) + ragged(small-print("foot"))))
  }
  if own.abstract_at == "column" { summary }
}

// What a repository puts before its copy.
#let cover = page(columns: 1, header: none, footer: none, margin: 80pt, ragged({
  set text(font: look.floats.drawing_font, size: 11pt)
  set par(spacing: 1.6em)
  set par.line(numbering: none)
  let names = front.authors.map(name).join(", ")
  par(text(20pt, fill: accent, if own.centred [University Research Repository] else [Open Archive]))
  v(40pt)
  par(text(if own.marks == "a" { 11pt } else { 16pt }, strong(front.title)))
  par(names)
  [*To cite this version:* \ #names (#front.year). #front.title. #front.journal, #front.imprint.]
  par[Document version: accepted manuscript \ Deposited on 4 May #front.year \ DOI: #front.doi]
  v(1fr)
  text(8pt)[*General rights* \ Copyright in the works of this repository stays with their authors
    or other owners. You may download one copy for private study or research. If you believe that
    this document breaches copyright, please tell us, and we will remove it while we investigate.]
}))

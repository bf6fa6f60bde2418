#import "type.typ": *
#import "floats.typ": display, floated, panel
#import "front.typ": cover, first-page, front, small-print
#let own = look.page

#let running(choices, with-number) = context {
  let number = counter(page).display()
  let texts = (
    front.authors.first().family + " et al.", front.title.split(" ").chunks(6).first().join(" "),
    front.journal, front.journal + " " + front.imprint, "https://doi.org/" + front.doi,
  )
  let sides = if choices == false { (none, none) } else { choices.map(i => texts.at(i)) }
  if with-number {
    let shown = if own.number == "of" [Page #number of #counter(page).final().first()] else { number }
    sides = if own.number == "centre" { (none, shown, none) }
      else if calc.even(here().page()) { (shown, sides.first()) } else { (sides.last(), shown) }
  }
  set par(justify: false)
  pad(left: -inset, styled(own.running, sides.join(h(1fr)) + [#hide[.]]))
}

#let stamp = {
  set text(font: "Liberation Sans", size: 7pt)
  let words = "Downloaded from https://example.org/" + front.doi + " by guest on 04 May 2026"
  if own.stamp == "side" { place(right + horizon, dx: -10pt, rotate(90deg, reflow: true, words)) }
  if own.stamp == "slanted" { rotate(-45deg, text(54pt, luma(220))[Accepted Manuscript]) }
  if own.stamp == "top" {
    place(top + center, dy: 8pt)[Preprint doi: #front.doi; this version posted May 4, #front.year.
      The copyright holder for this preprint \ (which was not certified by peer review) is the author.]
  }
}

#set page(
  width: own.width * 1pt, height: own.height * 1pt, columns: own.columns, fill: none,
  margin: (left: own.margin * 1pt + inset, right: own.margin * 1pt, y: own.top * 1pt),
  header: context if here().page() > 1 + int(own.cover) {
    block(width: 100%, inset: (bottom: 3pt), stroke: (bottom: if own.rule { 0.4pt }),
      running(own.heads, own.number == "head"))
  },
  footer: running(own.feet, own.number != "head"),
  background: stamp,
)
#set columns(gutter: own.gutter * 1pt)
#set text(font: look.text.font, size: size, hyphenate: look.text.hyphenate, overhang: false,
  top-edge: 0.8em, bottom-edge: -0.2em)
#set par(justify: look.text.justify, leading: leading, spacing: leading + look.text.gap * 1em,
  linebreaks: "simple")
#set par.line(numbering: "1", numbering-scope: own.line_numbers) if own.line_numbers != false
#set list(marker: look.text.bullet, indent: look.text.indent * 0.5em)
#set enum(numbering: look.text.item_number, indent: look.text.indent * 0.5em)
#show raw: set text(font: "Liberation Mono", size: 1.1em)

#let section-number(counts, appendix) = {
  let pattern = look.headings.numbering
  if appendix {
    if counts.len() > 1 { if pattern != false { numbering("A.1 ", ..counts) } }
    else if look.back.appendix_word { numbering("A. ", ..counts).replace(regex("^"), "Appendix ") }
    else { numbering("A", ..counts) + h(0.9em) }
  } else if pattern == "I." { numbering(("I. ", "A. ", "1) ").at(counts.len() - 1), counts.last()) }
  else if pattern != false { numbering(pattern, ..counts) + h(look.back.hang * 0.2em + 0.3em) }
}

#let numbered-floats = {
  let floats = paper.body.filter(item => "caption" in item)
  floats.enumerate().map(((i, item)) => (item, floats.slice(0, i + 1).filter(f => f.kind == item.kind).len()))
}

#let flow(items, appendix: false) = {
  let (counts, before) = ((0, 0, 0, 0), "heading")
  for (i, item) in items.enumerate() {
    if item.kind == "heading" {
      let rank = item.rank
      let face = look.headings.ranks.at(rank - 1)
      counts = counts.slice(0, rank - 1) + (counts.at(rank - 1) + 1,) + (0,) * (4 - rank)
      let words = if item.numbered { section-number(counts.slice(0, rank), appendix) } + runs(item.title)
      if "run-in" in face.traits and items.at(i + 1).kind == "prose" {
        parbreak() + v(if face.below > 0 { face.above * 0.6em } else { 0pt })
        if face.below == 0 { h(look.text.indent * 1em) }
        styled(face, words + face.stop) + if face.stop == "" { h(0.9em) } else if face.stop != ".—" { " " }
        before = "run-in"
        continue
      }
      title-line(rank, words)
    } else if item.kind == "prose" {
      if before != "run-in" {
        parbreak()
        if not item.resumes and (before != "heading" or look.text.indent_first) { h(look.text.indent * 1em) }
      }
      runs(item.text)
    } else if item.kind == "items" {
      apart(0.5, 0.5, (if item.numbered { enum } else { list })(..item.items.map(runs)))
    } else if item.kind == "equation" {
      let rows = eval(item.rows.map(row => row.typst).join(" \\ "), mode: "math")
      apart(0.6, 0.6, math.equation(block: true, numbering: if item.numbered { "(1)" }, rows.body))
    } else if item.kind == "statement" {
      apart(0.5, 0.5, if item.label == "Proof" [_Proof._ #runs(item.text)] else [
        *#item.label.* #emph(runs(item.text))])
    } else if item.kind == "panel" {
      if i == 0 or look.floats.at_end { apart(1, 1, panel(item)) } else { place(auto, float: true, panel(item)) }
    } else if not look.floats.at_end {
      floated(..numbered-floats.find(((float, _)) => float == item))
    }
    before = item.kind
  }
}

#if own.cover { cover }
#first-page
#if look.front.title_page and look.text.indent_first { pagebreak() }
#flow(paper.body)
#text(look.back.size * 1em, flow(paper.statements))
#if look.back.notes_first { small-print("end") }

#title-line(1, paper.references_title)
#{
  set text(size: look.back.references * 1em)
  set par(spacing: leading + look.back.gap * 1em)
  if paper.numbered_references and look.back.hang > 0 {
    enum(numbering: look.back.number, indent: 0pt, tight: false, ..paper.references.map(runs))
  } else {
    let hang = if look.back.gap == 0 and not paper.numbered_references { 1.2 } else { look.back.hang }
    for (i, entry) in paper.references.enumerate() {
      let number = if paper.numbered_references { numbering(look.back.number, i + 1) + " " }
      par(hanging-indent: hang * 1em, number + runs(entry))
    }
  }
}

#if not look.back.notes_first { small-print("end") }
#for notice in paper.closing { apart(1, 0.5, text(look.back.references * 1em, runs(notice))) }

#if look.floats.at_end {
  pagebreak()
  for (item, number) in numbered-floats { display(item, number) + v(3em) }
}
#flow(paper.appendix, appendix: true)

#let drawing(marks, width, height, font) = box(width: width, height: height, {
  set text(font: font, size: calc.min(8pt, height / 17), fill: black, weight: "regular")
  set par(justify: false)
  for mark in marks {
    let (across, down) = (mark.width * width, mark.height * height)
    let at(body) = place(dx: mark.x * width, dy: mark.y * height, body)
    let around(body) = at(context {
      let room = measure(body)
      move(dx: -room.width / 2, dy: -room.height / 2, box(width: room.width + 1pt, body))
    })
    if mark.shape == "line" { at(line(end: (across, down), stroke: 0.6pt)) }
    if mark.shape == "box" { at(rect(width: across, height: down, stroke: 0.5pt, fill: luma(230))) }
    if mark.shape == "dot" { at(move(dx: -1.5pt, dy: -1.5pt, circle(radius: 1.5pt, fill: blue))) }
    if mark.shape == "text" { around(text(mark.text)) }
    if mark.shape == "turned text" { around(rotate(-90deg, reflow: true, mark.text)) }
    if mark.shape == "picture" {
      let grey = (encoding: "luma8", width: 2, height: 2)
      at(image(bytes((150, 170, 190, 160)), format: grey, width: across, height: down, fit: "stretch"))
    }
  }
})

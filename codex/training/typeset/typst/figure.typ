#import "drawing.typ": drawing
#let figure = json(bytes(sys.inputs.figure))
#set page(width: auto, height: auto, margin: 2pt, fill: none)
#drawing(figure.marks, if figure.wide { 460pt } else { 220pt }, 150pt, json(bytes(sys.inputs.font)))

// The source of paper.pdf. Rebuild it with `typst compile examples/paper.typ`.

#let title = "Adverse events of five common drugs in adults with type 2 diabetes: an example study"

#set document(title: title, date: none)
#set page(
  paper: "a4",
  columns: 2,
  margin: (x: 1.9cm, y: 2.4cm),
  numbering: "1",
  header: text(8pt)[
    _Journal of Example Studies_ 12 (2024) 101–102
    #h(1fr) Example paper: all people, data and references are invented
  ],
)
#set columns(gutter: 0.7cm)
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en")
#set par(justify: true, first-line-indent: 1.2em, leading: 0.6em, spacing: 0.6em)
#set heading(numbering: "1.1")
#show heading: set block(above: 1.4em, below: 0.8em)
#show heading.where(level: 1): set text(12pt)
#show heading.where(level: 2): set text(10.5pt, style: "italic")
#set figure.caption(separator: [. ])
#show figure: set text(9pt)
#show figure: set block(spacing: 1.6em)
#show figure.caption: set align(left)
#show figure.where(kind: table): set figure.caption(position: top)

#place(top, scope: "parent", float: true, clearance: 2em)[
  #set par(first-line-indent: 0pt, justify: false, spacing: 1.1em)
  #set align(left)
  #text(19pt, weight: "bold", title)

  #text(12pt)[Ada Lindqvist#super[1], Tomás Okafor#super[2], Mei Tanaka#super[1,2]]

  #text(9pt)[
    #super[1] Department of Pharmacology, Example University, Uppsala, Sweden \
    #super[2] Institute of Clinical Research, Sample Hospital, Porto, Portugal \
    Correspondence: ada.lindqvist\@example.org \
    https://doi.org/10.5555/example.2024.001
  ]

  #set par(justify: true)
  #text(12pt, weight: "bold")[Abstract]

  This paper is an example for Codex, and nothing in it is medical evidence. Adults with type 2
  diabetes often take several drugs at once, which makes it hard to tell which drug caused an
  adverse event. We followed 1,240 invented patients for two years and recorded the events that
  followed metformin, aspirin, atorvastatin, lisinopril and warfarin. Diarrhea was the commonest
  event with metformin, and hemorrhage was the most serious with warfarin. Most events began within
  six months, so early visits would catch the greater part of them.

  *Keywords:* adverse events, diabetes, metformin, cohort study
]

= Introduction

Type 2 diabetes seldom comes alone. Many patients also have hypertension, obesity or heart failure,
and each condition brings a drug of its own [1]. Metformin is usually the first of these, and others
are added over the years as the disease advances [2, 3]. A patient of seventy may well take five
tablets with breakfast.

Trials test one drug at a time, in patients who were chosen because they take little else. Their
figures for adverse events may therefore be too low for everyday practice [2–4]. Registers of
prescriptions cover everyone, but they record an event only when it leads to a stay in hospital, and
so they miss the mild complaints that make people stop a treatment.

We took a middle course. We asked every patient of three clinics about new symptoms at each visit,
and compared the answers with the dates on which their drugs were started.

= Methods

== Patients

We enrolled 1,240 adults who had been treated for type 2 diabetes for at least one year. Patients
with renal failure or cirrhosis were left out, because both conditions change the way in which the
body clears a drug. The median age was 64 years, and 52% of the patients were women. All of them
gave their consent in writing.

== Measurements

A nurse saw each patient every three months. She took blood for glucose, creatinine and cholesterol,
and read out a fixed list of forty symptoms [5]. We counted a platelet level under
150 × 10#super(typographic: false)[9] per litre as thrombocytopenia, and a vitamin
B#sub(typographic: false)[12] level under 0.2 µg/L as a deficiency.

An event was put down to a drug when it began after the first dose and ended when the drug was
withdrawn. Two physicians judged each case without knowing the other's opinion, and a third settled
the cases on which they disagreed.

== Statistics

We give the share of patients who had at least one event. Groups were compared by a log-rank test,
and a difference with p < 0.05 was called significant. Patients who moved away were counted until
their last visit.

= Results

Of the 1,240 patients, 1,187 came to every visit. @drugs lists the five drugs, with the commonest
adverse event of each. Metformin caused diarrhea in about one patient in eight, and lisinopril
caused cough in nearly one in ten. Warfarin had the fewest users, but it accounted for every
hemorrhage that needed a transfusion.

#figure(
  table(
    columns: 5,
    align: (left, right, right, left, right),
    stroke: none,
    inset: (x: 4pt, y: 3.5pt),
    table.hline(stroke: 0.8pt),
    table.header[*Drug*][*Dose (mg)*][*Patients*][*Event*][*Rate (%)*],
    table.hline(stroke: 0.4pt),
    [Metformin], [1000], [982], [Diarrhea], [12.4],
    [Aspirin], [75], [611], [Dyspepsia], [6.1],
    [Atorvastatin], [20], [574], [Myalgia], [5.2],
    [Lisinopril], [10], [438], [Cough], [9.6],
    [Warfarin], [5], [96], [Hemorrhage], [7.3],
    table.hline(stroke: 0.8pt),
  ),
  caption: [The five drugs, their usual daily dose and their commonest adverse event.],
) <drugs>

Events came early. As @onset shows, 71% of them began in the first six months of a treatment, and
few began after the first year. The pattern was the same in men and women, and it did not depend on
the number of other drugs that a patient took.

#figure(
  box(width: 100%, height: 125pt, {
    let bars = (("0–3", 46), ("4–6", 25), ("7–9", 13), ("10–12", 9), ("13–24", 7))
    for (i, (months, share)) in bars.enumerate() {
      let x = 16pt + i * 42pt
      let label(dy, body) = place(bottom, dx: x, dy: dy, box(width: 30pt, align(center, body)))
      place(bottom, dx: x, dy: -26pt, rect(width: 30pt, height: share * 1.8pt, fill: luma(130)))
      label(-15pt, months)
      label(-30pt - share * 1.8pt, [#share%])
    }
    place(bottom, dx: 8pt, dy: -26pt, line(length: 214pt, stroke: 0.5pt))
    place(bottom + center)[Months since the first dose]
  }),
  caption: [Adverse events by the month of treatment in which they began.],
) <onset>

Forty-one patients stopped a drug because of an event. In all but three of them the symptom was gone
by the next visit. Nobody died of an adverse event during the study.

= Discussion

Our rates are about twice those of the trials [4], and close to those of the one earlier study that
also asked patients directly [6]. The difference lies almost wholly in mild events such as nausea,
headache and cough. These seldom reach a register, yet they were the usual reason that our patients
gave for stopping a drug.

The study has limits. The patients knew which drugs they took, and a list of symptoms that is read
aloud may itself suggest a complaint. We had too few users of warfarin to compare doses, and we did
not study insulin at all.

= Conclusion

Adverse events are common when several drugs are taken together, and most of them begin early. A
visit in the third month and another in the sixth would catch seven events in ten.

#heading(numbering: none)[Acknowledgements]

We thank the invented nurses of the three invented clinics.

#heading(numbering: none)[References]

#set text(9pt)
#set enum(numbering: "[1]", spacing: 0.8em)
+ Berg K, Novak P. Other conditions in adults with diabetes. _Journal of Example Studies_.
  2018;6(2):33–41. #box[doi:10.5555/example.2018.033]
+ Chen L, Duarte M, Evans R. The order in which drugs are added after metformin. _Annals of Invented
  Medicine_. 2019;24(7):512–520.
+ Farouk S, García J. Ten years of prescriptions in three clinics. _Sample Clinical Reports_.
  2020;11(1):8–19.
+ Haddad N, Ito Y, Jensen B. Adverse events in trials and in practice. _Annals of Invented Medicine_.
  2021;26(3):201–214.
+ Kowalski A, Larsen T. A list of forty symptoms for routine visits. _Journal of Example Studies_.
  2017;5(4):140–147.
+ Müller H, Nair V. Asking patients about their tablets. _Sample Clinical Reports_.
  2022;13(9):677–685.

// The changes that can be made in a text.

export function editsOf(project) {
  const decide = (decision) => project.change("post", "/spans", decision);
  const state = (statement) => project.change("post", "/statements", statement);
  return {
    mark: (place, concept, replaced) => decide({ ...place, concept: concept.id, replaces: replaced?.id }),
    unmark: (span) => project.change("delete", `/spans/${span.id}`),
    relate: (relation, head, tail) => state({ relation: relation.id, head: head.id, tail: tail.id }),
    unrelate: (statement) => project.change("delete", `/statements/${statement.id}`),
    answer: (suggestion, yes) => (suggestion.concept ? decide : state)({ ...suggestion, rejected: !yes }),
    finish: (passages, done) => project.change("patch", "/passages", { ids: passages.map(({ id }) => id), done }),
  };
}

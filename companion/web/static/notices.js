// A notice stays in the view until the next accepted action. A page drops it once the table has moved on.

let noted = {};

export function freshNotice(view) {
  const [text, table] = [view.notice?.text, JSON.stringify([view.tokens, view.board, view.prompt])];
  if (text !== noted.text) noted = { text, table };
  return table === noted.table ? text : undefined;
}

const OF_A_RUN = ['answer', 'partial', 'file', 'live'];

/**
 * The rows for reading: each run's messages with its replies, however runs and messages were interleaved in time. The
 * order follows from the rows alone, and not from when or how they came.
 */
export function inReadingOrder(rows) {
  const stored = rows.toSorted((a, b) => a.number - b.number || a.part - b.part);
  // Chats that share a session can use the same id, which then means the latest message that has it.
  const uses = new Map();
  const latest = (runId) => `${uses.get(runId) ?? 1}:${runId}`;
  const takenBy = new Map();
  const askedBy = new Map();
  const turns = new Map();
  const runs = new Set();
  for (const row of stored) {
    if (row.kind === 'message' || !uses.has(row.runId)) uses.set(row.runId, (uses.get(row.runId) ?? 0) + 1);
    const own = latest(row.runId);
    if (row.takenBy) takenBy.set(own, latest(row.takenBy));
    if (row.questionId) askedBy.set(row.questionId, own);
    // The command that answers a question stands in the run that asked it.
    if (row.via === 'command') takenBy.set(own, askedBy.get(row.text.split(' ', 2)[1]));
    const id = takenBy.get(own) ?? own;
    if (!turns.has(id)) turns.set(id, { place: turns.size, rank: 0, rows: [] });
    turns.get(id).rows.push(row);
    if (OF_A_RUN.includes(row.kind)) runs.add(turns.get(id));
  }
  // A turn that an interrupt passed was asked for earlier, but ran later. No run stands above one that came before it.
  let last = { place: 0, rank: 0 };
  for (const turn of runs) last = Object.assign(turn, { place: Math.max(turn.place, last.place), rank: last.rank + 1 });
  return [...turns.values()].sort((a, b) => a.place - b.place || a.rank - b.rank).flatMap((turn) => withinTurn(turn.rows));
}

/** A steer that the run took only once it had finished an answer stands after that answer, which never saw it. */
function withinTurn(rows) {
  const places = new Map();
  let last = { place: 0 };
  for (const message of rows.filter((row) => row.kind === 'message' && row.via !== 'command')) {
    const earliest = Math.max(message.number, last.place);
    const answer = last.answeredBeforeSteer && rows.find((row) => row.kind === 'answer' && row.number > earliest);
    last = { place: answer ? answer.number + 0.5 : earliest, answeredBeforeSteer: message.answeredBeforeSteer };
    places.set(message, last.place);
  }
  return rows.toSorted((a, b) => (places.get(a) ?? a.number) - (places.get(b) ?? b.number));
}

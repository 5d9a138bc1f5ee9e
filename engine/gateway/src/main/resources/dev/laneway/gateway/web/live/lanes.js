import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { duration, sessionName } from '../ui/format.js';
import { Situation, useListing } from './listing.js';
import { note, Panel, row, rows, taskName } from './parts.js';

const MAX_SLOTS = 12;
const MAX_CLAIMS = 8;

export function Lanes() {
  const { tasks } = useContext(Situation);
  const listing = useListing('lanes.list');
  const claims = (listed, total, tone) => [
    listed.slice(0, MAX_CLAIMS).map(({ label, ageMs }) =>
      h(
        'li',
        { class: `claim tone-${tone}`, title: `${label} ${tone === 'run' ? 'holds' : 'waits for'} a slot` },
        h('span', { class: 'clipped' }, tasks.has(label) ? taskName(tasks.get(label)) : sessionName(label)),
        note(duration(ageMs)),
      ),
    ),
    total > MAX_CLAIMS && h('li', { class: `claim tone-${tone}` }, `${(total - MAX_CLAIMS).toLocaleString()} more`),
  ];
  const laneRow = ({ name, limit, active, waiting, holders, waiters }) =>
    row(
      { name, end: [waiting > 0 && badge('waiting', `${waiting} waiting`), slots(active, limit), note(`${active} of ${limit}`)] },
      active + waiting > 0 && h('ul', { class: 'claims' }, claims(holders, active, 'run'), claims(waiters, waiting, 'wait')),
    );
  const items = listing.answer?.lanes.toSorted((a, b) => (b.name === 'main') - (a.name === 'main'));
  return h(
    Panel,
    { id: 'lanes', title: 'Lanes', listing },
    rows({ items, keyOf: ({ name }) => name, row: laneRow, empty: 'No lane is in use.' }),
  );
}

/** One box for each slot or, in a wide lane, for an equal share of them. */
function slots(active, limit) {
  const length = Math.min(limit, MAX_SLOTS);
  const boxes = Array.from({ length }, (_, index) => h('i', { class: index < (active * length) / limit ? 'held' : '' }));
  return h('span', { class: 'slots', 'aria-hidden': 'true' }, boxes);
}

import { h } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../ui/format.js';
import { DayChart } from './day-chart.js';
import { useListing } from './listing.js';
import { empty, facts, note, Panel, picker } from './parts.js';

const DAY_MS = 86_400_000;
const PAUSE_MS = 5000;
const LINES_LISTED = 100;
const PERIODS = { 7: '7 days', 30: '30 days', 90: '90 days' };
const MEASURES = { tokens: 'Tokens', turns: 'Turns' };
const GROUPS = { sender: 'By sender', agent: 'By agent', day: 'By day (UTC)' };
const FIGURES = { turns: 'Turns', inputTokens: 'Tokens in', outputTokens: 'Tokens out' };

export function Usage() {
  const [period, setPeriod] = useState('30');
  return [h(Daily, { period, setPeriod }), h(Shares, { days: Number(period) })];
}

function Daily({ period, setPeriod }) {
  const [picked, setMeasure] = useState(null);
  const listing = useListing('usage.report', { by: 'day', days: Number(period) }, PAUSE_MS);
  const days = useMemo(() => (listing.answer ? everyDay(listing.answer) : []), [listing.answer]);
  const sum = (figure) => days.reduce((total, day) => total + day[figure], 0);
  // Not every runtime reports tokens.
  const measure = picked ?? (sum('inputTokens') + sum('outputTokens') > 0 ? 'tokens' : 'turns');
  const figures = measure === 'tokens' ? ['inputTokens', 'outputTokens'] : ['turns'];
  const totals = facts(
    count(sum('turns'), 'turn'),
    `${count(sum('inputTokens'), 'token')} in`,
    `${sum('outputTokens').toLocaleString()} out`,
  );
  return h(
    Panel,
    {
      id: 'usage',
      title: 'Usage',
      aside: [picker('Measure', MEASURES, measure, setMeasure), picker('Period', PERIODS, period, setPeriod)],
      listing,
    },
    empty(totals),
    h(DayChart, { key: measure, days, figures, labels: figures.map((figure) => FIGURES[figure]) }),
  );
}

/** A report leaves out the days on which nothing ran. */
function everyDay({ from, to, usage }) {
  const byDay = new Map(usage.map((line) => [Date.parse(line.name), line]));
  return Array.from({ length: (Date.parse(to) - Date.parse(from)) / DAY_MS + 1 }, (_, index) => {
    const at = Date.parse(from) + index * DAY_MS;
    return { at, turns: 0, inputTokens: 0, outputTokens: 0, ...byDay.get(at) };
  });
}

function Shares({ days }) {
  const [by, setBy] = useState('sender');
  const listing = useListing('usage.report', { by, days }, PAUSE_MS);
  const { usage = [], by: shown = by } = listing.answer ?? {};
  const heading = (text) => h('th', { scope: 'col' }, text);
  const line = (used) =>
    h(
      'tr',
      { key: used.name },
      h('th', { scope: 'row' }, used.name || 'Background work'),
      Object.keys(FIGURES).map((figure) => h('td', null, used[figure].toLocaleString())),
    );
  const aside = [
    usage.length > LINES_LISTED && note(`${LINES_LISTED} of ${usage.length.toLocaleString()}`),
    picker('Grouping', GROUPS, by, setBy),
  ];
  return h(
    Panel,
    { id: 'shares', title: 'Figures', aside, listing },
    usage.length === 0
      ? empty('Nothing ran in this period.')
      : h(
          'table',
          null,
          h('thead', null, h('tr', null, [GROUPS[shown], ...Object.values(FIGURES)].map(heading))),
          h('tbody', null, usage.slice(0, LINES_LISTED).map(line)),
        ),
  );
}

import { h } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { count, duration, timeOfDay } from '../ui/format.js';
import { Situation, useListing } from './listing.js';
import { facts, Panel, picker, rows, taskName, traceLink } from './parts.js';

const MINUTE = 60_000;
const RANGES = Object.fromEntries([1, 5, 60, 24 * 60].map((minutes) => [minutes * MINUTE, `Up to ${duration(minutes * MINUTE)}`]));
const RUNS = 50;
const SHORTEST_MS = 10_000;
const LEGEND = { queued: 'In its queue', 'for-lane': 'Waiting for a lane', ran: 'Running', steer: 'Steer joined' };

/** One row for each run. The axis ends at the last activity, so that a quiet spell does not push the runs out of sight. */
export function Timeline() {
  const { now, tasks } = useContext(Situation);
  const [rangeMs, setRange] = useState(String(5 * MINUTE));
  const listing = useListing('timeline.list', { limit: RUNS });
  const all = listing.answer?.runs ?? [];
  const endOf = (run) => run.endedAt ?? now;
  const last = Math.max(...all.map(endOf));
  const runs = all.filter((run) => endOf(run) > last - rangeMs).sort((a, b) => b.startedAt - a.startedAt);
  const from = Math.max(last - rangeMs, Math.min(...runs.map((run) => run.admittedAt)));
  const length = Math.max(last - from, SHORTEST_MS);
  const percent = (time) => `${Math.min(100, (100 * Math.max(0, time - from)) / length)}%`;
  const mark = (kind, start, end, title) =>
    end >= from && h('i', { class: `mark ${kind}`, title, style: { '--from': percent(start), '--to': percent(end) } });

  return h(
    Panel,
    { id: 'timeline', title: 'Timeline', aside: [legend(), picker('Longest time shown', RANGES, rangeMs, setRange)], listing },
    runs.length > 0 && axis(from, length),
    rows({
      items: runs,
      keyOf: ({ number, startedAt }) => `${number}:${startedAt}`,
      row: (run) => runRow(run, tasks.get(run.sessionKey), endOf(run), mark),
      class: 'passing',
      empty: 'No run since the gateway started.',
    }),
  );
}

function runRow(run, task, end, mark) {
  const { admittedAt, startedAt, laneWaitMs, steers } = run;
  const askedForLaneAt = Math.max(admittedAt, startedAt - laneWaitMs);
  const who = task ? taskName(task) : run.sender;
  const link = traceLink(run.number, [h('b', null, who), ' ', run.text]);
  const summary = facts(
    `Waited ${duration(startedAt - admittedAt)}`,
    `${run.resumed ? 'resumed and ran' : 'ran'} ${duration(end - startedAt)} in ${run.lane}`,
    run.steerCount > 0 && `${count(run.steerCount, 'steer')} joined`,
  );
  return h(
    'li',
    { class: 'span' },
    h('span', { class: 'clipped', title: `${run.sessionKey}\n${who}: ${run.text}` }, link),
    h(
      'span',
      { class: 'track', role: 'img', 'aria-label': summary, title: summary },
      mark('queued', admittedAt, askedForLaneAt),
      mark('for-lane', askedForLaneAt, startedAt),
      mark(run.outcome ? 'ran ended' : 'ran', startedAt, end),
      steers.map(({ joinedAt, sender, text }) => mark('steer', joinedAt, joinedAt, `${sender}: ${text}`)),
    ),
    badge(run.outcome ?? 'running'),
  );
}

function axis(from, length) {
  const times = [0, 0.5, 1].map((share) => h('time', null, timeOfDay(from + share * length)));
  return h('div', { class: 'span axis', 'aria-hidden': 'true' }, h('span', { class: 'times' }, times));
}

function legend() {
  const entry = ([kind, label]) => h('li', null, h('i', { class: `mark ${kind}` }), label);
  return h('ul', { class: 'legend', 'aria-hidden': 'true' }, Object.entries(LEGEND).map(entry));
}

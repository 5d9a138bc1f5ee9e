import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { count, duration, moment } from '../ui/format.js';
import { Situation } from './listing.js';
import { linkToTab } from './place.js';

/** What needs an operator, the gravest first, each with the tab that tells more. */
export function troublesIn(status, now) {
  const { storeTrouble, outages, channels, plugins, findings, outbox, requests, config, nodes } = status;
  const inTab = (tab, tone, ...texts) => texts.flat().filter(Boolean).map((text) => ({ tab, tone, text }));
  const stalled = findings.filter(({ condition }) => condition !== 'session.long_running').length;
  return [
    inTab(
      'health',
      'bad',
      storeTrouble && `The store cannot write, so no message is admitted: ${storeTrouble}`,
      outages.map(({ runtime, since, reason }) => `${runtime} has been out of service for ${duration(now - since)}: ${reason}`),
      nodes && troublesOfCluster(status),
      channels.filter(({ health }) => health !== 'healthy').map(({ id, health }) => `The channel ${id} is ${health}`),
      plugins.filter(({ problem }) => problem).map(({ id }) => `The plugin ${id} is broken`),
      stalled > 0 && `${count(stalled, 'session makes', 'sessions make')} no progress`,
      config.problem && 'The configuration file cannot be read',
    ),
    inTab('replies', 'bad', outbox.undelivered > 0 && `${count(outbox.undelivered, 'reply was', 'replies were')} not delivered`),
    inTab(
      'approvals',
      'wait',
      requests.questions > 0 && `${count(requests.questions, 'question waits', 'questions wait')} for an answer`,
      requests.pairings > 0 && `${count(requests.pairings, 'person asks', 'people ask')} to be let in`,
    ),
    inTab('health', 'wait', config.needReload.length > 0 && 'The configuration file has changes to reload'),
  ].flat();
}

function troublesOfCluster({ nodes, shards }) {
  if (nodes.length === 0) return ['This node is outside its cluster'];
  const missing = shards - new Set(nodes.flatMap((node) => node.shards)).size;
  return [
    ...nodes.filter(({ state }) => state === 'unreachable').map(({ address }) => `The node ${address} cannot be reached`),
    missing > 0 && `${count(missing, 'shard is', 'shards are')} on no node that answers`,
    ...nodes.filter(({ differences }) => differences?.length).map(({ address }) => `The node ${address} differs from this one`),
  ];
}

/** Always one line high, so that news does not push the panels. */
export function Headline({ troubles, problem, isOnline }) {
  const { status } = useContext(Situation);
  const line = (tone, ...content) => h('p', { id: 'headline', class: `card tone-${tone}` }, content);
  const words = (text) => h('span', { class: 'clipped' }, text);
  if (!isOnline) return line('wait', words(`Not live. This is how things stood at ${moment(status.now)}.`));
  if (problem) return line('bad', words(`Not live since ${moment(status.now)}: ${problem}`));
  if (troubles.length === 0) return line('good', words('Nothing needs attention.'));
  const [{ tab, tone, text }, ...others] = troubles;
  return line(
    tone,
    h('a', { class: 'clipped', href: linkToTab(tab), title: troubles.map((trouble) => trouble.text).join('\n') }, text),
    others.length > 0 && h('span', { class: 'note' }, `and ${others.length} more`),
  );
}

export function Figures() {
  const { status, now } = useContext(Situation);
  const figure = (label, value, tone) =>
    h('div', { class: `card ${value > 0 ? `tone-${tone}` : ''}` }, h('dt', null, label), h('dd', null, value.toLocaleString()));
  return h(
    'dl',
    { id: 'figures' },
    figure('Live runs', status.load.liveRuns, 'run'),
    figure('Waiting messages', status.load.waitingMessages, 'wait'),
    figure('Open questions', status.requests.questions, 'wait'),
    figure('Replies on their way', status.outbox.waiting, 'wait'),
    figure('Undelivered replies', status.outbox.undelivered, 'bad'),
    figure('Uptime', duration(status.uptimeMs + now - status.now)),
  );
}

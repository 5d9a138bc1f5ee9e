import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { count } from '../ui/format.js';
import { Actions } from './actions.js';
import { Situation } from './listing.js';
import { Action, Panel } from './parts.js';

function listed(opening, names) {
  return names.length > 0 && `${opening}: ${names.join(', ')}.`;
}

/** How the configuration file differs from what is in force, and the button that applies it. */
export function Configuration() {
  const { config, agents } = useContext(Situation).status;
  const { ask } = useContext(Actions);
  const { needReload, needRestart, problem } = config;

  const work = async (call) => {
    try {
      ask({ title: 'Reloaded', lines: report(await call('config.reload', { seenKeys: needReload })) });
    } catch (error) {
      // The faults of a file take longer to read than a toast is shown.
      if (error.code !== 'INVALID_REQUEST') throw error;
      ask({ title: 'Not reloaded', lines: [error.message] });
    }
  };
  const lines = [listed('A reload would apply', needReload), listed('Only a restart applies', needRestart)].filter(Boolean);
  return h(
    Panel,
    { id: 'configuration', title: 'Configuration', aside: h(Action, { label: 'Reload', work }) },
    h(
      'div',
      { class: 'empty' },
      problem ? h('pre', { class: 'verbatim problem' }, problem) : lines.length === 0 && h('p', null, 'The file is what is in force.'),
      lines.map((line) => h('p', { class: 'verdict' }, line)),
      h('p', { class: 'detail' }, listed('Agents', agents.map(({ id, runtime }) => `${id} on ${runtime}`))),
    ),
  );
}

function report({ applied, needRestart, agents, accounts, cancelled }) {
  const changes = (all) => all.map(({ id, change }) => `${id} ${change}`);
  return [
    listed('Applied', applied) || 'No setting had changed.',
    listed('Agents', changes(agents)),
    listed('Accounts', changes(accounts)),
    cancelled > 0 && `Cancelled ${count(cancelled, 'message')} of people who are no longer let in.`,
    listed('Only a restart applies', needRestart),
  ];
}

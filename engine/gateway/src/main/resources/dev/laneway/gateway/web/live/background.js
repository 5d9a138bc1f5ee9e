import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { duration, excerpt, moment, sessionName } from '../ui/format.js';
import { Situation, useListing } from './listing.js';
import { Action, columns, facts, Panel, row, rows, SessionLink } from './parts.js';

export function Background() {
  return columns(h(Tasks), h(Jobs));
}

function Tasks() {
  const { now } = useContext(Situation);
  const listing = useListing('tasks.list');
  const taskRow = (task) =>
    row(
      { name: h(SessionLink, { sessionKey: task.sessionKey, task }), end: [badge(task.state), cancelButton(task)] },
      h(
        'p',
        { class: 'detail clipped', title: task.detail },
        facts(
          `#${task.id}`,
          task.parentSessionKey && `for ${sessionName(task.parentSessionKey)}`,
          moment(task.createdAt),
          task.startedAt && duration((task.endedAt ?? now) - task.startedAt),
          task.detail && excerpt(task.detail, 160),
        ),
      ),
    );
  return h(
    Panel,
    { id: 'tasks', title: 'Background tasks', listing },
    rows({ items: listing.answer?.tasks, keyOf: ({ id }) => id, row: taskRow, empty: 'No subagent or cron job has run.' }),
  );
}

/** A task that has begun is stopped only after a question, as a run is. */
function cancelButton({ id, name, state }) {
  const work = async (call) =>
    (await call('tasks.cancel', { id, seenState: state })).cancelled ? 'The task is cancelled.' : 'That task has already ended.';
  if (state === 'waiting') return h(Action, { label: 'Cancel', subject: name, work });
  const question = {
    title: 'Stop this task?',
    lines: [name, 'Its subagents are stopped with it.'],
    choices: [{ label: 'Stop the task', work }],
  };
  return state === 'running' && h(Action, { label: 'Stop…', subject: name, question });
}

function Jobs() {
  const listing = useListing('cron.list');
  const jobRow = ({ id, schedule, nextAt, deliverTo, prompt, running }) => {
    const work = async (call) =>
      (await call('cron.run', { id, seenPrompt: prompt })).started ? `${id} has been started.` : `${id} is still running.`;
    return row(
      { name: id, end: running ? badge(running.state) : h(Action, { label: 'Run now', subject: id, work }) },
      facts(schedule, `next ${moment(nextAt)}`, deliverTo && `to ${deliverTo.chat} on ${deliverTo.channel}`),
      excerpt(prompt, 160),
    );
  };
  return h(
    Panel,
    { id: 'cron', title: 'Cron jobs', listing },
    rows({ items: listing.answer?.jobs, keyOf: ({ id }) => id, row: jobRow, empty: 'No job is configured under cron.jobs.' }),
  );
}

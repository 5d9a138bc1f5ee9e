import { h } from 'preact';
import { useState } from 'preact/hooks';
import { iconButton } from '../ui/icons.js';
import { toast } from '../ui/toast.js';
import { partsOf } from './session-keys.js';

/** Opens a session by its name, with a choice of agent if the person reaches several. */
export function NewSession({ connection, agents, current, pick }) {
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState(null);
  const agentId = [chosen, partsOf(current).agent].find((id) => agents.includes(id)) ?? agents[0];

  const keyOf = async (key) => (await connection.call('sessions.create', { key, agentId })).key;
  const unusedKey = async () => {
    for (let number = 2; ; number++) {
      const key = await keyOf(`chat-${number}`);
      if (key !== current && !(await connection.call('sessions.describe', { key })).session) return key;
    }
  };
  const onSubmit = async (event) => {
    event.preventDefault();
    try {
      pick(await (name.trim() ? keyOf(name.trim()) : unusedKey()));
      setName('');
    } catch (error) {
      toast(error.message);
    }
  };
  // The second click of a double click would find the name gone, and start one more session.
  const onClick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  return h(
    'form',
    { id: 'new-session', onSubmit },
    agents.length > 1 &&
      h(
        'select',
        { id: 'agent', value: agentId, 'aria-label': 'Agent of the new session', onChange: ({ target }) => setChosen(target.value) },
        agents.map((id) => h('option', { value: id }, `Agent: ${id}`)),
      ),
    h('input', {
      id: 'session-name',
      value: name,
      placeholder: 'New session',
      maxlength: 80,
      autocomplete: 'off',
      'aria-label': 'Name of a new session',
      onInput: ({ target }) => setName(target.value),
    }),
    iconButton('plus', 'Start the session', { type: 'submit', class: 'square', onClick }),
  );
}

import { badge } from './badge.js';

/** A message's state, as the protocol gives it, as one badge. */
export function stateBadge({ state, position, via }) {
  if (state === 'waiting' && via === 'summary') return badge(state, 'in summary');
  return badge(state, state === 'waiting' && position ? `waiting · ${position}` : state);
}

/** Whether a run has taken the message in by steering. */
export function wasSteered({ state, via }) {
  return via === 'steer' && state !== 'steering' && state !== 'waiting';
}

/** The mode that a waiting message will run in. A steer that no run took has become a follow-up. */
export function modeOf({ mode, via }) {
  return via === 'fallback' ? 'followup' : mode;
}

export function conditionBadge({ condition }) {
  return badge(condition.replace('session.', ''));
}

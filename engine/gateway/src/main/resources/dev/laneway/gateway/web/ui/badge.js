import { h } from 'preact';

/** A colour means the same on every part of the page: chat, lanes, timeline, tasks and health. */
const TONES = {
  wait: ['waiting', 'long running', 'degraded', 'disconnected'],
  steer: ['steering', 'steered'],
  run: ['running'],
  good: ['answered', 'succeeded', 'healthy', 'loaded'],
  bad: ['failed', 'rejected', 'dropped', 'not sent', 'timed out', 'lost', 'stalled', 'stuck', 'broken', 'undelivered'],
};

export function badge(state, label) {
  const words = state.replaceAll('_', ' ');
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(words)) ?? 'plain';
  return h('span', { class: `badge tone-${tone}`, 'data-state': state }, label ?? words);
}

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';

const HEIGHT = 260;
const DAY_MS = 86_400_000;
const FONT = '12px system-ui, sans-serif';
const TONES = ['--run', '--steer'];
const DATE = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const SHORT = new Intl.NumberFormat(undefined, { notation: 'compact' });

/** A bar for each day, in which the figures stand on one another. */
export function DayChart({ days, figures, labels }) {
  const box = useRef(null);
  const plot = useRef(null);
  const shown = useRef(days);
  shown.current = days;

  useLayoutEffect(() => {
    const element = box.current;
    const chart = (plot.current = new uPlot(options(element, figures, labels, shown), [], element));
    const resized = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    resized.observe(element);
    // A canvas does not follow the theme by itself.
    const repaint = () => chart.redraw();
    const switched = new MutationObserver(repaint);
    switched.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    const system = matchMedia('(prefers-color-scheme: dark)');
    system.addEventListener('change', repaint);
    return () => {
      system.removeEventListener('change', repaint);
      switched.disconnect();
      resized.disconnect();
      chart.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    // Each bar reaches down to zero, and the later ones cover its foot.
    const top = (from) => days.map((day) => figures.slice(from).reduce((sum, figure) => sum + day[figure], 0));
    plot.current.setData([days.map(({ at }) => at / DAY_MS), ...figures.map((_, index) => top(index))]);
  }, [days]);

  const label = `${labels.join(' and ')} on each day. The table below has the figures.`;
  return h('div', { class: 'chart', role: 'img', 'aria-label': label }, h('div', { ref: box }));
}

function options(element, figures, labels, shown) {
  const paint = (variable) => () => {
    element.style.outlineColor = `var(${variable})`;
    return getComputedStyle(element).outlineColor;
  };
  const axis = { stroke: paint('--muted'), font: FONT, ticks: { show: false } };
  const bars = (figure, index) => ({
    label: labels[index],
    fill: paint(TONES[index]),
    width: 0,
    paths: uPlot.paths.bars({ size: [0.7, 48] }),
    points: { show: false },
    value: (chart, top, series, at) => shown.current[at]?.[figure].toLocaleString() ?? '–',
  });
  return {
    width: element.clientWidth,
    height: HEIGHT,
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    legend: { markers: { width: 0, fill: (chart, series) => `var(${TONES[series - 1]})` } },
    scales: {
      x: { time: false, range: ({ data: [days = []] }) => [days[0] - 0.5, days.at(-1) + 0.5] },
      y: { range: (chart, least, most) => [0, Math.max(4, most * 1.1)] },
    },
    axes: [
      { ...axis, size: 30, space: 70, incrs: [1, 2, 7, 14, 28], grid: { show: false }, values: (chart, ticks) => ticks.map(date) },
      {
        ...axis,
        incrs: Array.from({ length: 45 }, (_, step) => [1, 2, 5][step % 3] * 10 ** Math.floor(step / 3)),
        grid: { stroke: paint('--line'), width: 1 },
        values: (chart, ticks) => ticks.map(SHORT.format),
      },
    ],
    series: [{ label: 'Day', value: (chart, day) => (day === null ? '–' : date(day)) }, ...figures.map(bars)],
  };
}

function date(day) {
  return DATE.format(day * DAY_MS);
}

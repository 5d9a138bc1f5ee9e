const CLOCK = new Intl.DateTimeFormat(undefined, { hour: 'numeric', minute: '2-digit' });
const CLOCK_WITH_SECONDS = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
const DATE_AND_CLOCK = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

/** Such as "45 s", "3 min 20 s" or "2 h 5 min". */
export function duration(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds} s`;
  if (hours === 0) return twoUnits(minutes, 'min', seconds % 60, 's');
  if (hours < 24) return twoUnits(hours, 'h', minutes % 60, 'min');
  return twoUnits(Math.floor(hours / 24), 'd', hours % 24, 'h');
}

function twoUnits(large, largeUnit, small, smallUnit) {
  return small === 0 ? `${large} ${largeUnit}` : `${large} ${largeUnit} ${small} ${smallUnit}`;
}

/** The time of day, with the date unless it is today. */
export function moment(epochMillis) {
  const isToday = new Date(epochMillis).toDateString() === new Date().toDateString();
  return (isToday ? CLOCK : DATE_AND_CLOCK).format(epochMillis);
}

/** The time of day, to the second. */
export function timeOfDay(epochMillis) {
  return CLOCK_WITH_SECONDS.format(epochMillis);
}

export function count(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
}

export function excerpt(text, length = 80) {
  const characters = [...text.slice(0, length * 4).replace(/\s+/g, ' ').trim()];
  return characters.length > length ? `${characters.slice(0, length).join('')}…` : characters.join('');
}

/** A session's key without the start that nearly all keys share. */
export function sessionName(key) {
  return key.replace(/^agent:main:(?=.)/, '');
}

// Numbers, times and names, as people read them.
const whole = new Intl.NumberFormat('en');
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const count = (number) => (number < 1e6 ? whole : short).format(number);

export const rate = (perSecond) => (perSecond < 10 ? short.format(perSecond) : count(Math.round(perSecond)));

export const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

export const moment = (time) => moments.format(new Date(time));

export const clip = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** A policy's id, without the cluster that goes without saying. */
export const policyName = (id) => id.replace(/^default\//, '');

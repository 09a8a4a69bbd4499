// A policy as the editor shows it: without what Fuze adds to every answer.
import { isContainer, prettyJson } from '../json.js';

const RABBITMQ_FIELDS = ['exchangeType', 'durable', 'exclusive', 'autoDelete', 'prefetchCount'];

/** The status is left out too, so that saving neither starts nor stops the policy. */
export function policyText({ status, metadata, ...fields }) {
  const { createdAt, updatedAt, versions, ...notes } = metadata ?? {};
  const given = Object.entries(notes).filter(([, value]) => value !== null);
  return `${prettyJson({ ...(given.length && { metadata: Object.fromEntries(given) }), ...withoutUnset(fields) })}\n`;
}

function withoutUnset(value) {
  if (!isContainer(value)) {
    return value;
  }
  if (Array.isArray(value)) {
    return value.map(withoutUnset);
  }
  const meaningless = ['KAFKA', 'SQS'].includes(value.broker) ? RABBITMQ_FIELDS : [];
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, member]) => member !== null && !meaningless.includes(key))
      .map(([key, member]) => [key, withoutUnset(member)]),
  );
}

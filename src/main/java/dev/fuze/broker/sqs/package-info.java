/** The {@code fuze-sqs} component, with large bodies in S3. */
@NullMarked
package dev.fuze.broker.sqs;

import org.jspecify.annotations.NullMarked;

/** The policy records, in the JSON that users save, and their validation. */
@NullMarked
package dev.fuze.policy;

import org.jspecify.annotations.NullMarked;

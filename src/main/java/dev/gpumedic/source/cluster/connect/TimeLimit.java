package dev.gpumedic.source.cluster.connect;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * How long a reply may take.
 *
 * @param time zero for no limit
 * @param forWholeReply otherwise it limits each silence, and a reply may go on while bytes come
 */
record TimeLimit(Duration time, boolean forWholeReply) {
  /** How long to wait for more of the reply to a request sent at this {@link System#nanoTime}. */
  long nanosLeft(long sent) {
    if (time.isZero()) {
      return Long.MAX_VALUE;
    }
    return TimeUnit.NANOSECONDS.convert(time) - (forWholeReply ? System.nanoTime() - sent : 0);
  }
}

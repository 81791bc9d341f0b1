package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.HostFacts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A host's kernel log. */
final class KernelLog {
  private static final Pattern STAMP = Pattern.compile("^(?:<\\d+>)?\\[\\s*(\\d{1,10})\\.");
  private static final int PROBE_SECONDS = 30;
  private static final int MOST_QUOTES = 3;

  private final HostFacts host;
  private final List<String> lines;

  KernelLog(HostFacts host, DriverTable.Messages messages) {
    this.host = host;
    CommandOutput output = host.command("kernel-log");
    if (!output.succeeded()) {
      throw Unknown.because(host.source("dmesg"), "the kernel's log could not be read");
    }
    List<String> whole = output.text().lines().toList();
    this.lines = whole.subList(lastLoad(whole, messages), whole.size());
  }

  /**
   * Where the last load of the module begins. It resets the devices, so what came before is
   * history. The module says what is wrong with each device before it says that it is loading.
   */
  private static int lastLoad(List<String> lines, DriverTable.Messages messages) {
    int banner = lines.size() - 1;
    while (banner > 0 && !messages.loading().finds(lines.get(banner))) {
      banner--;
    }
    int start = banner;
    while (start > 0
        && !messages.loading().finds(lines.get(start - 1))
        && !messages.beforeLoading().finds(lines.get(start - 1))
        && second(lines.get(banner)).orElse(0L) - second(lines.get(start - 1)).orElse(0L)
            <= PROBE_SECONDS) {
      start--;
    }
    return Math.max(0, start);
  }

  private static Optional<Long> second(String line) {
    Matcher stamp = STAMP.matcher(line);
    return stamp.find() ? Optional.of(Long.parseLong(stamp.group(1))) : Optional.empty();
  }

  /** The last few lines that are wanted. */
  List<Quote> find(Predicate<String> wanted) {
    List<Quote> found = lines().filter(line -> wanted.test(line.text())).toList();
    return found.subList(Math.max(0, found.size() - MOST_QUOTES), found.size());
  }

  Stream<Quote> lines() {
    return lines.stream().map(line -> new Quote(host.source("dmesg"), line.strip()));
  }

  /** How long before the evidence was read this line was written, at the least. */
  Duration age(Quote line, Instant now) {
    return second(line.text()).map(host.upFor(now)::minusSeconds).orElse(Duration.ZERO);
  }
}

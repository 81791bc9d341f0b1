package dev.gpumedic.facts.fabric;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Judges a node's RDMA ports by those of like nodes. What most of them lack is not cabled. */
record PortComparison(List<RdmaPort> own, List<List<RdmaPort>> twins) {
  /** Cards are numbered and cabled differently at times, so the node must also have less in all. */
  List<Quote> faults(String source) {
    List<Quote> faults = new ArrayList<>();
    if (isMost(count(twin -> active(twin) > active(own)))) {
      for (RdmaPort port : own) {
        long up = having(port.name(), RdmaPort::active);
        if (!port.active() && isMost(up)) {
          faults.add(port.quote("it is ACTIVE on " + ofTwins(up)));
        }
      }
      twins.stream()
          .flatMap(List::stream)
          .map(RdmaPort::name)
          .distinct()
          .filter(name -> own.stream().noneMatch(port -> port.name().equals(name)))
          .filter(name -> isMost(having(name, RdmaPort::active)))
          .map(
              name ->
                  "%s does not exist; it is ACTIVE on %s"
                      .formatted(name, ofTwins(having(name, RdmaPort::active))))
          .forEach(text -> faults.add(new Quote(source, text)));
    }
    if (isMost(count(twin -> speed(twin) > speed(own)))) {
      for (RdmaPort port : own) {
        Predicate<RdmaPort> faster = other -> other.active() && other.speed() > port.speed();
        long count = having(port.name(), faster);
        if (port.active() && port.speed() > 0 && isMost(count)) {
          twins.stream()
              .flatMap(List::stream)
              .filter(other -> other.name().equals(port.name()) && faster.test(other))
              .findFirst()
              .map(other -> port.quote("it runs at " + other.rate() + " on " + ofTwins(count)))
              .ifPresent(faults::add);
        }
      }
    }
    return faults;
  }

  private long having(String name, Predicate<RdmaPort> test) {
    return count(
        twin -> twin.stream().anyMatch(port -> port.name().equals(name) && test.test(port)));
  }

  private long count(Predicate<List<RdmaPort>> test) {
    return twins.stream().filter(test).count();
  }

  private boolean isMost(long count) {
    return 2 * count > twins.size();
  }

  private String ofTwins(long count) {
    return count + " of " + Words.count(twins.size(), "similar node");
  }

  private static long active(List<RdmaPort> ports) {
    return ports.stream().filter(RdmaPort::active).count();
  }

  private static double speed(List<RdmaPort> ports) {
    return ports.stream().filter(RdmaPort::active).mapToDouble(RdmaPort::speed).sum();
  }
}

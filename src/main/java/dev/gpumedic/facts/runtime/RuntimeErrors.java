package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.CommandOutput;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a runtime refuses its configuration. */
public record RuntimeErrors(ContainerRuntime runtime) {
  @Table("runtime-log")
  record Messages(Regex refusal, Regex start) {}

  @Fact("Whether the daemon has met them: it is down, or has started since they were written")
  public boolean fatal() {
    RuntimeHost host = runtime.host();
    return !host.answers()
        && !all().isEmpty()
        && (logged(runtime.node().host()).isPresent()
            || host.daemon().isEmpty()
            || host.newerFile().isEmpty());
  }

  @Fact("The paths of the files that have one")
  public List<String> files() {
    return runtime.host().onDisk().errors().stream().map(Quote::source).distinct().toList();
  }

  @Fact("Those of the files that are drop-ins, and that the daemon can start without")
  public List<String> dropIns() {
    return files().stream()
        .filter(path -> path.contains(".d/") && runtime.node().host().files().containsKey(path))
        .toList();
  }

  @Fact("Each error, from the files and from the daemon's own log")
  public List<Quote> all() {
    HostFacts host = runtime.node().host();
    Optional<Quote> logged = logged(host);
    // A file that could not be copied must not hide the daemon's own words.
    List<Quote> inFiles =
        logged.isPresent()
            ? Unknown.ifKnown(() -> runtime.host().onDisk().errors()).orElse(List.of())
            : runtime.host().onDisk().errors();
    return Stream.concat(
            inFiles.stream().map(error -> new Quote(host.source(error.source()), error.text())),
            logged.stream())
        .toList();
  }

  /** A refusal counts until the daemon has started again without one. */
  private Optional<Quote> logged(HostFacts host) {
    CommandOutput log = host.evidence().commands().get("runtime-log");
    if (log == null
        || (runtime.node().ready() && !Unknown.ifKnown(runtime.host()::down).orElse(false))) {
      return Optional.empty();
    }
    Messages messages = runtime.node().cluster().vendors().tables().get(Messages.class);
    Optional<String> refusal = Optional.empty();
    for (String line : log.text().lines().toList()) {
      if (messages.refusal().finds(line)) {
        refusal = Optional.of(line);
      } else if (messages.start().finds(line)) {
        refusal = Optional.empty();
      }
    }
    return refusal.map(line -> new Quote(host.source("runtime-log"), line));
  }
}

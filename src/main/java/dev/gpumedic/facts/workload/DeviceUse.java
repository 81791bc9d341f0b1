package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.evidence.kube.Condition;
import dev.gpumedic.evidence.kube.ContainerStatus;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.facts.logs.DecisiveLine;
import dev.gpumedic.facts.logs.DeviceWords;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.PodFacts;
import dev.gpumedic.facts.model.PodTrouble;
import dev.gpumedic.facts.model.ResourceNames;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a pod uses the devices that it was given. */
public record DeviceUse(PodFacts pod) {
  private static final Duration AT_ONCE = Duration.ofSeconds(60);
  private static final Pattern SURVIVED =
      Pattern.compile(
          "(?i)\\b(retrying|falling back|recovered|skipping (this |the )?batch|(reducing|halving) (the )?batch size to)\\b");

  @Fact("Whether it is a failed attempt of a Job that has since completed")
  public boolean superseded() {
    return pod.phase().equals("Failed")
        && pod.owner().is(Kinds.JOB)
        && pod.cluster()
            .askFor(pod::controller)
            .flatMap(found -> found)
            .flatMap(job -> Condition.find(job.object().status().conditions(), "Complete"))
            .filter(Condition::holds)
            .isPresent();
  }

  @Fact("Whether the kubelet refused to admit it over a device")
  public boolean rejected() {
    String reason = pod.object().status().reason();
    return (reason.equals("UnexpectedAdmissionError") && !pod.devices().isEmpty())
        || pod.devices().keySet().stream().anyMatch(resource -> reason.equals("OutOf" + resource));
  }

  @Fact(
      "What it and the kubelet say of its failure: statuses, warnings and logs, as far as they can be read")
  public List<Quote> words() {
    PodTrouble trouble = pod.trouble();
    if (trouble.pullFails()) {
      return List.of();
    }
    List<Supplier<List<Quote>>> reads =
        List.of(
            trouble::warnings,
            () -> pod.ready() ? List.of(trouble.log(trouble.container(), true)) : trouble.logs());
    Stream<Quote> read =
        Unknown.mapAll(reads, each -> pod.cluster().askFor(each).orElse(List.of())).stream()
            .flatMap(List::stream);
    return Stream.concat(
            trouble.messages().stream(),
            read.filter(quote -> !quote.source().endsWith("FailedScheduling")))
        .filter(quote -> !quote.text().regionMatches(true, 0, "back-off", 0, "back-off".length()))
        .toList();
  }

  @Fact(
      "Those words, less the errors that it survived; none if it is only starting, or its memory limit ended it")
  public List<Quote> fatalWords() {
    boolean starting = !pod.ready() && !pod.trouble().failing();
    return starting || pod.trouble().endReason().equals("OOMKilled")
        ? List.of()
        : words().stream()
            .map(
                quote ->
                    new Quote(
                        quote.source(),
                        DecisiveLine.withoutSurvived(quote.text())
                            .lines()
                            .filter(line -> !SURVIVED.matcher(line).find())
                            .collect(Collectors.joining("\n"))))
            .toList();
  }

  @Fact(
      "Whether its failure has to do with the device: its node is down, it was refused one, or an error speaks of one")
  public boolean concernsDevice() {
    return rejected()
        || pod.node().filter(node -> !node.ready()).isPresent()
        || words().stream().map(Quote::text).anyMatch(DeviceWords::concernDevice);
  }

  @Fact("Whether it is restarted again and again after ending at once with exit 0")
  public boolean exitsAtOnce() {
    return !pod.spec().restartPolicy().equals("Never")
        && !pod.spec().restartPolicy().equals("OnFailure")
        && (!pod.devices().isEmpty() || !pod.spec().resourceClaims().isEmpty())
        && !pod.trouble().inInit()
        && pod.trouble().restarts() > 1
        && pod.trouble()
            .status()
            .flatMap(ContainerStatus::lastEnd)
            .filter(
                end ->
                    end.exitCode() == 0
                        && Duration.between(end.startedAt(), end.finishedAt()).compareTo(AT_ONCE)
                            < 0)
            .isPresent();
  }

  @Fact("Whether the failing container names a command or arguments of its own")
  public boolean hasCommand() {
    return pod.trouble()
        .spec()
        .filter(each -> !each.command().isEmpty() || !each.args().isEmpty())
        .isPresent();
  }

  @Fact("The CUDA version that its image needs, from its error or its tag")
  public Optional<String> cudaNeeded() {
    return needed().map(ApiVersion::toString);
  }

  @Fact("The newest CUDA version that its node's driver serves")
  public Optional<String> cudaServed() {
    return ApiVersion.in(versions().reported(), words())
        .or(() -> pod.node().flatMap(versions()::served))
        .map(ApiVersion::toString);
  }

  @Fact("Whether the CUDA version that it needs is known to be newer than its node's driver serves")
  public boolean outrunsDriver() {
    Optional<ApiVersion> served = pod.node().flatMap(versions()::served);
    return served.isPresent()
        && needed().filter(needed -> needed.compareTo(served.get()) > 0).isPresent();
  }

  @Fact("The oldest driver branch that serves the CUDA version it needs")
  public Optional<Long> driverNeeded() {
    return needed().flatMap(versions()::firstDriver);
  }

  @Fact("The nodes whose driver serves the CUDA version that it needs")
  public Relocation newerDriver() {
    Optional<ApiVersion> needed = needed();
    return Relocation.to(
        pod,
        versions().driverLabels(),
        node ->
            needed.isPresent()
                && versions()
                    .served(node)
                    .filter(served -> served.compareTo(needed.get()) >= 0)
                    .isPresent());
  }

  @Fact("The nodes whose devices have more memory than its own")
  public Relocation moreMemory() {
    long own = pod.node().map(this::memory).orElse(0L);
    return Relocation.to(
        pod,
        Stream.concat(labels().model().stream(), labels().memory().stream()).toList(),
        node -> own > 0 && memory(node) > own);
  }

  @Fact("The nodes with another model of device")
  public Relocation otherModel() {
    String own = pod.node().map(NodeFacts::model).orElse("");
    return Relocation.to(
        pod,
        pod.vendor().map(Vendor::modelLabel).stream().toList(),
        node -> !node.model().isEmpty() && !node.model().equals(own));
  }

  @Fact("Its node's device as the labels describe it: model, family and memory")
  public String device() {
    return pod.node()
        .map(
            node -> {
              List<String> details =
                  Stream.of(
                          node.firstLabel(labels().family()).orElse(""),
                          memory(node) > 0
                              ? ResourceNames.amount("memory", Quantity.of(memory(node) << 20))
                              : "")
                      .filter(each -> !each.isEmpty())
                      .toList();
              return (node.model().isEmpty() ? "device" : node.model())
                  + (details.isEmpty() ? "" : " (" + String.join(", ", details) + ")");
            })
        .orElse("device");
  }

  /** The node labels that describe a device. */
  @Table("device-labels")
  record Labels(List<String> model, List<String> family, List<String> memory) {}

  private Labels labels() {
    return pod.cluster().vendors().tables().get(Labels.class);
  }

  private ApiVersion.Sources versions() {
    Tables tables = pod.cluster().vendors().tables();
    return pod.vendor()
        .flatMap(vendor -> tables.find(ApiVersion.Sources.class, vendor.id()))
        .orElseGet(() -> tables.get(ApiVersion.Sources.class));
  }

  private Optional<ApiVersion> needed() {
    return versions().needed(words(), pod.trouble().image());
  }

  /** In MiB; 0 if no label gives it. */
  private long memory(NodeFacts node) {
    return Quantity.parse(node.firstLabel(labels().memory()).orElse(""))
        .map(Quantity::whole)
        .orElse(0L);
  }
}

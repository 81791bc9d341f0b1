package dev.gpumedic.change;

import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where printed commands will be pasted.
 *
 * @param program {@code kubectl}, or {@code oc} on OpenShift
 * @param flags the user's own connection flags, so that a pasted command reaches the same cluster
 * @param probeNamespace empty for the context's own
 * @param probePullSecret empty for none
 * @param nodesWithoutPods where no pod can start, so that neither a probe nor a shell is advised
 */
public record Workstation(
    String program,
    List<String> flags,
    String probeImage,
    String probeNamespace,
    String probePullSecret,
    Set<String> nodesWithoutPods) {
  public static final String DEFAULT_PROBE_IMAGE = "busybox:1.37.0";

  public Workstation(
      String program,
      List<String> flags,
      String probeImage,
      String probeNamespace,
      String probePullSecret) {
    this(program, flags, probeImage, probeNamespace, probePullSecret, Set.of());
  }

  public Workstation withoutPodsOn(Set<String> nodes) {
    return new Workstation(program, flags, probeImage, probeNamespace, probePullSecret, nodes);
  }

  public Workstation using(String other) {
    return new Workstation(
        other, flags, probeImage, probeNamespace, probePullSecret, nodesWithoutPods);
  }

  /** To append to a printed gpumedic command, so that its pods start as this run's did. */
  public String probeFlags() {
    List<String> words = new ArrayList<>(List.of("--probe"));
    if (!probeImage.equals(DEFAULT_PROBE_IMAGE)) {
      words.add("--probe-image=" + probeImage);
    }
    if (!probeNamespace.isEmpty()) {
      words.add("--probe-namespace=" + probeNamespace);
    }
    if (!probePullSecret.isEmpty()) {
      words.add("--probe-pull-secret=" + probePullSecret);
    }
    return ShellWords.command(words);
  }

  public String kubectl(String... arguments) {
    return ShellWords.command(
        Stream.of(List.of(program), flags, List.of(arguments)).flatMap(List::stream).toList());
  }

  /** Helm spells two of the connection flags its own way. */
  public String helm(String... arguments) {
    Stream<String> connection =
        flags.stream()
            .map(
                flag ->
                    flag.replaceFirst("^--context=", "--kube-context=")
                        .replaceFirst("^--as=", "--kube-as-user="));
    return ShellWords.command(
        Stream.concat(Stream.concat(Stream.of("helm"), connection), Stream.of(arguments)).toList());
  }

  /** A command on one object: {@code kubectl -n ml VERB deployment/train ARGUMENTS}. */
  public String kubectl(String verb, Ref target, String... arguments) {
    List<String> words = new ArrayList<>();
    if (!target.namespace().isEmpty()) {
      words.addAll(List.of("-n", target.namespace()));
    }
    // Custom kinds need their group: Kyverno has a ClusterPolicy too.
    String kind =
        Kinds.named(target.kind()).filter(Kind::custom).map(Kind::resource).orElse(target.kind());
    words.addAll(List.of(verb, kind, target.name()));
    words.addAll(List.of(arguments));
    return kubectl(words.toArray(String[]::new));
  }
}

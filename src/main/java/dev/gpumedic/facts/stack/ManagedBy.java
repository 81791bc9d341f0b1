package dev.gpumedic.facts.stack;

import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.facts.model.ControllerFacts;
import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Tables;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who installed an object, and would revert a change to it.
 *
 * @param keeper the one of them that has the last word
 */
public record ManagedBy(
    @Fact("The operator's resource that owns it") Optional<Ref> policy,
    @Fact("What to edit: the object itself, or the DeviceConfig that it is made from") Ref editable,
    @Fact("The Helm release that installed it, or empty") String helmRelease,
    @Fact("That release's namespace") String helmNamespace,
    @Fact("The name of the chart that it was rendered from, or empty") String chart,
    @Fact("That chart's version") String chartVersion,
    Optional<Keeper> keeper) {

  private static final Pattern CHART = Pattern.compile("(.+?)-(v?\\d+\\.\\d+\\.\\d+.*)");

  /**
   * What keeps an object true to a source.
   *
   * @param name such as "Argo CD application gpu"
   * @param reverts when a live change is lost, such as "at its next sync"
   */
  public record Keeper(Sort sort, String name, String reverts) {
    /** Where its source is. */
    public enum Sort {
      HELM,
      GIT,
      /** The cluster's provider, whose source the user cannot change. */
      PLATFORM,
      /** Another object of the cluster. */
      OWNER
    }
  }

  public static ManagedBy of(ControllerFacts controller) {
    return of(controller.ref(), controller.object().metadata());
  }

  public static ManagedBy of(Ref ref, Meta metadata) {
    Optional<Ref> policy =
        metadata
            .controller()
            .filter(
                owner ->
                    owner.kind().endsWith("ClusterPolicy")
                        || Tables.BUILT_IN.perVendor(OperatorProduct.class).stream()
                            .anyMatch(each -> each.policy().equals(owner.kind())))
            .map(owner -> owner.in(""));
    Map<String, String> annotations = metadata.annotations();
    // An operator copies its chart's labels to what it makes, which Helm knows nothing of.
    boolean rendered =
        metadata.controller().isEmpty()
            && "Helm".equals(metadata.labels().get("app.kubernetes.io/managed-by"));
    String release =
        annotations.getOrDefault(
            "meta.helm.sh/release-name",
            rendered ? metadata.labels().getOrDefault("app.kubernetes.io/instance", "") : "");
    String namespace = annotations.getOrDefault("meta.helm.sh/release-namespace", ref.namespace());
    Matcher chart =
        CHART.matcher(
            rendered || !release.isEmpty()
                ? metadata.labels().getOrDefault("helm.sh/chart", "")
                : "");
    boolean named = chart.matches();
    Optional<Keeper> helm =
        Optional.of(release)
            .filter(name -> !name.isEmpty())
            .map(
                name ->
                    new Keeper(Keeper.Sort.HELM, "Helm release " + name, "at its next upgrade"));
    return new ManagedBy(
        policy,
        metadata
            .controller()
            .filter(owner -> OwnerSettings.ofKind(owner.kind()).isPresent())
            .map(owner -> owner.in(ref.namespace()))
            .orElse(ref),
        release,
        namespace,
        named ? chart.group(1) : "",
        named ? chart.group(2).replace('_', '+') : "",
        owner(ref, metadata).or(() -> platform(metadata)).or(() -> git(metadata)).or(() -> helm));
  }

  @Fact("Whether an operator, Helm, Argo CD, Flux or the platform would revert a change to it")
  public boolean managed() {
    return keeper.isPresent();
  }

  private static Optional<Keeper> owner(Ref ref, Meta metadata) {
    return metadata
        .controller()
        .map(owner -> owner.kind() + " " + owner.name())
        .or(
            () ->
                label(metadata, "olm.owner")
                    .filter(name -> !name.equals(ref.name()))
                    .map(name -> "ClusterServiceVersion " + name))
        .map(name -> new Keeper(Keeper.Sort.OWNER, name, "when it next reconciles"));
  }

  private static Optional<Keeper> platform(Meta metadata) {
    return label(metadata, "addonmanager.kubernetes.io/mode")
        .filter("Reconcile"::equals)
        .or(() -> label(metadata, "kubernetes.azure.com/managedby").filter("aks"::equals))
        .or(() -> label(metadata, "app.kubernetes.io/managed-by").filter("eks"::equalsIgnoreCase))
        .map(
            unused ->
                new Keeper(
                    Keeper.Sort.PLATFORM, "the platform's add-on manager", "within minutes"));
  }

  private static Optional<Keeper> git(Meta metadata) {
    return Optional.ofNullable(metadata.annotations().get("argocd.argoproj.io/tracking-id"))
        .map(id -> id.split(":", -1)[0])
        .or(() -> label(metadata, "argocd.argoproj.io/instance"))
        .map(name -> "Argo CD application " + name)
        .or(() -> flux(metadata, "helm", "HelmRelease"))
        .or(() -> flux(metadata, "kustomize", "Kustomization"))
        .map(name -> new Keeper(Keeper.Sort.GIT, name, "at its next sync"));
  }

  private static Optional<String> flux(Meta metadata, String controller, String kind) {
    String prefix = controller + ".toolkit.fluxcd.io/";
    return label(metadata, prefix + "name")
        .map(
            name ->
                "Flux "
                    + kind
                    + " "
                    + label(metadata, prefix + "namespace")
                        .map(namespace -> namespace + "/")
                        .orElse("")
                    + name);
  }

  private static Optional<String> label(Meta metadata, String key) {
    return Optional.ofNullable(metadata.labels().get(key));
  }
}

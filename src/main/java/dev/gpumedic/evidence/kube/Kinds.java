package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.text.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The kinds that are read without a user's playbook: those named here, which belong to no vendor,
 * and those that the built-in playbooks declare. Secrets are not among them.
 */
public final class Kinds {
  /** The resource in which the build saves what the built-in playbooks declare. */
  public static final String DECLARATIONS = "playbooks/declarations.json";

  private record Declared(List<KindDeclaration> kinds) {}

  private static final List<Kind<?>> ALL = new ArrayList<>();
  private static final List<KindDeclaration> DECLARED =
      Documents.read(Resources.text(DECLARATIONS), Declared.class).kinds();

  public static final Kind<Node> NODE = global("Node", "nodes", "v1", Node.class);
  public static final Kind<Pod> POD = namespaced("Pod", "pods", "v1", Pod.class);
  public static final Kind<Event> EVENT = namespaced("Event", "events", "v1", Event.class);
  public static final Kind<MetadataOnly> NAMESPACE =
      global("Namespace", "namespaces", "v1", MetadataOnly.class);
  public static final Kind<ConfigMap> CONFIG_MAP =
      namespaced("ConfigMap", "configmaps", "v1", ConfigMap.class);
  public static final Kind<Service> SERVICE =
      namespaced("Service", "services", "v1", Service.class);
  public static final Kind<MetadataOnly> CUSTOM_RESOURCE_DEFINITION =
      global(
          "CustomResourceDefinition",
          "customresourcedefinitions",
          "apiextensions.k8s.io/v1",
          MetadataOnly.class);

  // Controllers

  public static final Kind<Controller> DAEMON_SET =
      namespaced("DaemonSet", "daemonsets", "apps/v1", Controller.class);
  public static final Kind<Controller> DEPLOYMENT =
      namespaced("Deployment", "deployments", "apps/v1", Controller.class);
  public static final Kind<Controller> REPLICA_SET =
      namespaced("ReplicaSet", "replicasets", "apps/v1", Controller.class);
  public static final Kind<Controller> STATEFUL_SET =
      namespaced("StatefulSet", "statefulsets", "apps/v1", Controller.class);
  public static final Kind<Controller> JOB =
      namespaced("Job", "jobs", "batch/v1", Controller.class);
  public static final Kind<DeclaredObject> CRON_JOB = declared("CronJob", DeclaredObject.class);
  public static final Kind<ControllerRevision> CONTROLLER_REVISION =
      namespaced("ControllerRevision", "controllerrevisions", "apps/v1", ControllerRevision.class);
  public static final List<Kind<Controller>> CONTROLLERS =
      List.of(DAEMON_SET, DEPLOYMENT, REPLICA_SET, STATEFUL_SET, JOB);

  // Scheduling

  public static final Kind<RuntimeClass> RUNTIME_CLASS =
      global("RuntimeClass", "runtimeclasses", "node.k8s.io/v1", RuntimeClass.class);

  public static final Kind<ResourceQuota> RESOURCE_QUOTA =
      namespaced("ResourceQuota", "resourcequotas", "v1", ResourceQuota.class);
  private static final String DRA = "resource.k8s.io/v1,v1beta2,v1beta1";
  public static final Kind<DeviceClass> DEVICE_CLASS =
      global("DeviceClass", "deviceclasses", DRA, DeviceClass.class);
  public static final Kind<ResourceSlice> RESOURCE_SLICE =
      global("ResourceSlice", "resourceslices", DRA, ResourceSlice.class);
  public static final Kind<ResourceClaim> RESOURCE_CLAIM =
      namespaced("ResourceClaim", "resourceclaims", DRA, ResourceClaim.class);
  public static final Kind<ResourceClaimTemplate> RESOURCE_CLAIM_TEMPLATE =
      namespaced(
          "ResourceClaimTemplate", "resourceclaimtemplates", DRA, ResourceClaimTemplate.class);

  // Monitoring

  private static final String PROMETHEUS_OPERATOR = "monitoring.coreos.com/v1";
  public static final Kind<Prometheus> PROMETHEUS =
      namespaced("Prometheus", "prometheuses", PROMETHEUS_OPERATOR, Prometheus.class);
  public static final Kind<Monitor> SERVICE_MONITOR =
      namespaced("ServiceMonitor", "servicemonitors", PROMETHEUS_OPERATOR, Monitor.class);
  public static final Kind<Monitor> POD_MONITOR =
      namespaced("PodMonitor", "podmonitors", PROMETHEUS_OPERATOR, Monitor.class);

  public static final Kind<MetadataOnly> SCRAPE_CONFIG =
      namespaced(
          "ScrapeConfig", "scrapeconfigs", "monitoring.coreos.com/v1alpha1", MetadataOnly.class);

  public static final Kind<NetworkPolicy> NETWORK_POLICY =
      namespaced("NetworkPolicy", "networkpolicies", "networking.k8s.io/v1", NetworkPolicy.class);

  // Operators

  public static final Kind<ClusterPolicy> CLUSTER_POLICY =
      declared("ClusterPolicy", ClusterPolicy.class);
  public static final Kind<ClusterServiceVersion> CLUSTER_SERVICE_VERSION =
      namespaced(
          "ClusterServiceVersion",
          "clusterserviceversions",
          "operators.coreos.com/v1alpha1",
          ClusterServiceVersion.class);

  static {
    DECLARED.forEach(each -> ALL.add(each.as(DeclaredObject.class)));
  }

  private Kinds() {}

  public static List<Kind<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  /** By a name that it {@link Kind#answersTo}. */
  public static Optional<Kind<?>> named(String name) {
    return ALL.stream().filter(kind -> kind.answersTo(name)).findFirst();
  }

  /** Binds a record to a kind that a built-in playbook declares, by its name or its resource. */
  public static <T extends ApiObject> Kind<T> declared(String name, Class<T> type) {
    return DECLARED.stream()
        .map(each -> each.as(type))
        .filter(kind -> kind.name().equals(name) || kind.resource().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No playbook declares the kind " + name));
  }

  private static <T extends ApiObject> Kind<T> global(
      String name, String plural, String api, Class<T> type) {
    return add(name, plural, api, false, type);
  }

  private static <T extends ApiObject> Kind<T> namespaced(
      String name, String plural, String api, Class<T> type) {
    return add(name, plural, api, true, type);
  }

  /** {@code api} is {@code group/version}, with older versions after commas. */
  private static <T extends ApiObject> Kind<T> add(
      String name, String plural, String api, boolean namespaced, Class<T> type) {
    int slash = api.indexOf('/');
    String group = slash < 0 ? "" : api.substring(0, slash);
    List<String> versions = List.of(api.substring(slash + 1).split(",", -1));
    Kind<T> kind = new Kind<>(name, plural, group, versions, namespaced, Optional.empty(), type);
    ALL.add(kind);
    return kind;
  }
}

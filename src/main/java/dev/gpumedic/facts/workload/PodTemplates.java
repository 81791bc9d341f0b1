package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Meta;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.evidence.kube.Ref;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Quantity;
import dev.gpumedic.support.document.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the pods in one object of any kind, and the requests for devices that belong to none. */
final class PodTemplates {
  private static final List<String> SIDES = List.of("limits", "requests");

  private final ManifestShapes shapes = ManifestShapes.builtIn();
  private final String file;
  private final Ref ref;
  private final PlacedTree object;
  private final boolean custom;
  private final List<PlannedWorkload> workloads = new ArrayList<>();

  /** The paths of the containers and resources that a workload accounts for. */
  private final Set<List<String>> read = new HashSet<>();

  /** Only a {@code custom} kind may keep a container outside a pod's spec. */
  PodTemplates(String file, Ref ref, PlacedTree object, boolean custom) {
    this.file = file;
    this.ref = ref;
    this.object = object;
    this.custom = custom;
    search(object.at("spec"), object, Tree.mapping(), 1);
  }

  /** In one of Kubernetes' own kinds, a request that belongs to no container is a mistake. */
  List<PlannedWorkload> workloads() {
    List<String> misplaced =
        custom ? List.of() : strayRequests().stream().map(this::misplaced).toList();
    return workloads.stream()
        .map(
            each ->
                new PlannedWorkload(
                    ref,
                    each.part(),
                    each.origin(),
                    each.replicas(),
                    each.labels(),
                    each.annotations(),
                    each.spec(),
                    Stream.concat(each.mistakes().stream(), misplaced.stream())
                        .distinct()
                        .toList()))
        .toList();
  }

  /** The numbers of devices that stand where no pod is known to take them from. */
  List<PlacedTree> strayRequests() {
    return strayIn(object).toList();
  }

  private String misplaced(PlacedTree request) {
    return "%s, line %d: %s is at the wrong level, so no container requests it; put it under a container's resources.limits"
        .formatted(file, request.line(), request.key());
  }

  private Stream<PlacedTree> strayIn(PlacedTree place) {
    if (read.contains(place.path()) || shapes.notRequests().contains(place.key())) {
      return Stream.empty();
    }
    boolean asks =
        Stream.of(place, place.at("quantity"), place.at("count"))
            .anyMatch(
                each ->
                    Quantity.parse(each.tree().text())
                        .filter(amount -> amount.millis() > 0)
                        .isPresent());
    return asks && shapes.deviceFields().finds(place.key())
        ? Stream.of(place)
        : place.children().stream().flatMap(this::strayIn);
  }

  private void search(PlacedTree place, PlacedTree parent, Tree inherited, long above) {
    long replicas = Math.min(Integer.MAX_VALUE, above * countIn(place, parent));
    Tree podFields = inherited;
    for (String field : shapes.podFields()) {
      podFields =
          place.at(field).tree().isNull()
              ? podFields
              : podFields.with(field, place.at(field).tree());
    }
    if (place.tree().fields().containsKey("containers")) {
      addPodSpec(
          place,
          parent,
          custom && !place.key().equals("spec") ? podFields : Tree.mapping(),
          replicas);
    } else if (custom && resourcesOf(place).isPresent() && !holdsPodSpec(place)) {
      PlacedTree resources = resourcesOf(place).orElseThrow();
      read.add(resources.path());
      add(
          place,
          parent,
          replicas,
          podFields.with("containers", new Tree.Items(List.of(container(resources)))),
          SpecMistakes.inResources(file, resources));
    } else {
      for (PlacedTree child : place.children()) {
        search(child, place, podFields, replicas);
      }
    }
  }

  /** A model server's own container may stand beside the list of its sidecars. */
  private void addPodSpec(PlacedTree place, PlacedTree parent, Tree podFields, long replicas) {
    if (place.as(PodSpec.class).containers().isEmpty()) {
      throw new Malformed(place.at("containers").line(), "\"containers\" is empty");
    }
    List<Tree> containers = new ArrayList<>(place.at("containers").tree().items());
    List<String> mistakes = new ArrayList<>(SpecMistakes.in(file, place));
    read.add(place.at("resources").path());
    Stream.of("containers", "initContainers").forEach(list -> read.add(place.at(list).path()));
    for (PlacedTree child : custom ? place.children() : List.<PlacedTree>of()) {
      resourcesOf(child)
          .ifPresent(
              resources -> {
                read.add(resources.path());
                containers.add(container(resources));
                mistakes.addAll(SpecMistakes.inResources(file, resources));
              });
    }
    Tree spec = place.tree().with("containers", new Tree.Items(containers));
    for (Map.Entry<String, Tree> field : podFields.fields().entrySet()) {
      spec = spec.with(field.getKey(), field.getValue());
    }
    add(place, parent, replicas, spec, mistakes);
  }

  private void add(
      PlacedTree place, PlacedTree parent, long replicas, Tree spec, List<String> mistakes) {
    // Read once here, so that a value of the wrong type is reported with a line.
    new PlacedTree(spec, place.lines(), place.path()).as(PodSpec.class);
    Meta metadata = parent.at("metadata").as(Meta.class);
    workloads.add(
        new PlannedWorkload(
            ref,
            partOf(place, parent),
            file + ", line " + place.line(),
            replicas,
            metadata.labels(),
            metadata.annotations(),
            spec,
            mistakes));
  }

  private static boolean holdsPodSpec(PlacedTree place) {
    return place.tree().fields().containsKey("containers")
        || place.children().stream().anyMatch(PodTemplates::holdsPodSpec);
  }

  /** A volume claim has resources too, and an operator's settings have those of its own pods. */
  private Optional<PlacedTree> resourcesOf(PlacedTree place) {
    boolean makesPods = shapes.makePods().stream().anyMatch(ref.kind()::equalsIgnoreCase);
    return shapes.resourceFields().stream()
        .map(place::at)
        .filter(
            resources ->
                SIDES.stream()
                    .flatMap(side -> resources.tree().at(side).fields().keySet().stream())
                    .anyMatch(name -> name.contains("/") || (makesPods && !name.equals("storage"))))
        .findFirst();
  }

  private static Tree container(PlacedTree resources) {
    return Tree.mapping().with("name", "main").with("resources", resources.tree());
  }

  private long countIn(PlacedTree place, PlacedTree parent) {
    long count =
        shapes.counts().stream()
            .flatMap(
                field -> number(place.at(field)).map(found -> atOnce(field, found, place)).stream())
            .findFirst()
            .orElse(1L);
    for (String field : shapes.multipliers()) {
      count = Math.min(Integer.MAX_VALUE, count * number(place.at(field)).orElse(1L));
    }
    ManifestShapes.Group group = shapes.group();
    if (place.key().equals(group.workers())) {
      long leaders = parent.at(group.leader()).tree().isNull() ? 0 : 1;
      count *= Math.max(0, number(parent.at(group.size())).orElse(1L) - leaders);
    }
    return Math.min(Integer.MAX_VALUE, count);
  }

  /**
   * A server that scales to zero still needs room for one pod, and a workflow's parallelism is only
   * a cap.
   */
  private long atOnce(String field, long count, PlacedTree place) {
    if (shapes.takeTurns().stream().anyMatch(ref.kind()::equalsIgnoreCase)
        && field.equals("parallelism")) {
      return 1;
    }
    return switch (field) {
      case "minReplicas" -> Math.max(1, count);
      case "parallelism" -> Math.min(count, number(place.at("completions")).orElse(count));
      default -> count;
    };
  }

  private static Optional<Long> number(PlacedTree field) {
    if (!field.tree().isNull() && !field.tree().text().matches("\\d{1,9}")) {
      throw new Malformed(
          field.line(), "\"" + field.key() + "\" should be a whole number from 0 to 999999999");
    }
    return field.tree().isNull()
        ? Optional.empty()
        : Optional.of(Long.parseLong(field.tree().text()));
  }

  /** What tells one template of an object from another, such as pytorchReplicaSpecs.Worker. */
  private static String partOf(PlacedTree place, PlacedTree parent) {
    List<String> path = place.path();
    String name = place.key().equals("spec") ? "" : parent.at("name").tree().text();
    return path.subList(path.indexOf("spec"), path.size()).stream()
        .filter(key -> !Set.of("spec", "template", "jobTemplate").contains(key))
        .map(key -> !name.isEmpty() && key.equals(parent.key()) ? name : key)
        .collect(Collectors.joining("."));
  }
}

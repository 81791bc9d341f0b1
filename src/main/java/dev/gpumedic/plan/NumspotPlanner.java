package dev.gpumedic.plan;

import dev.gpumedic.support.Failure;
import dev.gpumedic.support.Spelling;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import dev.gpumedic.support.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Checks a GPU node pool against NumSpot's published rules, and writes the request. */
public final class NumspotPlanner {
  /** The signatures that explain the API's refusals. */
  public static final String REFUSALS = "numspot-refusal";

  /** {@code regions} is empty for a model that the API names and the documentation does not. */
  private record Model(
      String id,
      String alias,
      int vramMib,
      int mostVcores,
      int mostMemoryGib,
      List<String> regions) {}

  private record Catalog(
      List<Model> models,
      List<String> profiles,
      List<String> profilesWithoutGpu,
      List<String> regions,
      List<String> zoneLetters,
      int usualMostNodes) {}

  private final NumspotRequest request;
  private final Catalog catalog =
      Documents.read(Resources.text("plan/numspot.yaml"), Catalog.class);
  private final List<PoolPlan.Check> checks = new ArrayList<>();

  private NumspotPlanner(NumspotRequest request) {
    this.request = request;
  }

  public static PoolPlan plan(NumspotRequest request) {
    return new NumspotPlanner(request).plan();
  }

  private PoolPlan plan() {
    Model model =
        catalog.models().stream()
            .filter(
                each ->
                    each.id().equalsIgnoreCase(request.gpu())
                        || each.alias().equalsIgnoreCase(request.gpu()))
            .findFirst()
            .orElseThrow(
                () ->
                    unknown(
                        "GPU model",
                        request.gpu(),
                        catalog.models().stream().map(Model::id).toList()));
    String profile = choose("profile", request.profile().replace('-', '_'), catalog.profiles());
    String zone =
        choose(
            "zone",
            request.zone(),
            catalog.regions().stream()
                .flatMap(region -> catalog.zoneLetters().stream().map(letter -> region + letter))
                .toList());
    String region = zone.substring(0, zone.length() - 1);
    check(model, profile, region);
    Tree pool =
        Tree.mapping()
            .with("name", request.name())
            .with("nodeProfile", profile)
            .with("nodeCount", Tree.of(request.count()))
            .with("availabilityZoneName", zone)
            .with("gpu", model.id());
    Tree body =
        request
            .newCluster()
            .map(
                cluster ->
                    Tree.mapping()
                        .with("name", cluster.name())
                        .with("cidr", cluster.cidr())
                        .with("version", cluster.version())
                        .with("nodepools", new Tree.Items(List.of(pool))))
            .orElse(pool);
    String url =
        "https://api."
            + region
            + ".numspot.com/openshift/spaces/"
            + segment(request.space(), "SPACE_ID")
            + "/clusters"
            + (request.newCluster().isPresent()
                ? ""
                : "/" + segment(request.cluster(), "CLUSTER_ID") + "/nodepools");
    String curl =
        "curl -X POST \""
            + url
            + "\" \\\n  -H \"Authorization: Bearer $NUMSPOT_TOKEN\" -H 'Content-Type: application/json' --data @-";
    boolean blocked = PoolPlan.blocks(checks);
    return new PoolPlan(
        Words.count(request.count(), profile + " node") + " with " + model.id() + " in " + zone,
        checks,
        blocked ? Tree.mapping() : Tree.mapping().with("url", url).with("body", body),
        blocked ? List.of() : List.of(ShellWords.withInput(curl, body.prettyJson())),
        blocked
            ? List.of()
            : List.of(
                "The token needs the role OpenShift Admin. Success is 201 with an operation; pass a refusal to \"gpumedic plan numspot --refusal FILE\".",
                "The GPU Operator does nothing until a ClusterPolicy exists. \"gpumedic onboard NODE\" creates"
                    + " it and follows the installation, which takes 10 to 20 minutes."));
  }

  private void check(Model model, String profile, String region) {
    if (catalog.profilesWithoutGpu().contains(profile)) {
      add(
          "profile",
          PoolPlan.Result.BLOCKED,
          profile
              + " cannot have a GPU; use "
              + catalog.profiles().stream()
                  .filter(each -> !catalog.profilesWithoutGpu().contains(each))
                  .collect(Collectors.joining(" or ")));
    } else {
      add("profile", PoolPlan.Result.OK, profile + " can have a GPU");
    }
    if (model.regions().isEmpty()) {
      add(
          "model",
          PoolPlan.Result.WARNING,
          "the API lists "
              + model.id()
              + ", but NumSpot's documentation does not offer it; expect a refusal");
    } else if (model.regions().contains(region)) {
      add(
          "model",
          PoolPlan.Result.OK,
          model.alias() + ", " + model.vramMib() + " MiB, is offered in " + region);
      add(
          "limits",
          PoolPlan.Result.UNCHECKED,
          "a node with it may have at most "
              + model.mostVcores()
              + " vCores and "
              + model.mostMemoryGib()
              + " GiB; compare the size of "
              + profile
              + " in NumSpot's console");
    } else {
      add(
          "model",
          PoolPlan.Result.BLOCKED,
          model.id() + " is offered only in " + Words.list(model.regions()));
    }
    if (request.count() > catalog.usualMostNodes()) {
      add(
          "count",
          PoolPlan.Result.WARNING,
          "NumSpot's Kubernetes pools have at most "
              + catalog.usualMostNodes()
              + " nodes, and it publishes no limit for OpenShift's");
    }
    add(
        "stock",
        PoolPlan.Result.UNCHECKED,
        "a model can be out of stock in one zone; if the order is refused for that, try another");
  }

  /** An id in the URL, or the shell variable that stands for it. */
  private static String segment(Optional<String> id, String variable) {
    if (id.isPresent() && !id.get().matches("[\\w-]+")) {
      throw Failure.usage(
          "\"" + id.get() + "\" is not a NumSpot id, which has only letters, digits and hyphens.");
    }
    return id.orElse("$" + variable);
  }

  private static String choose(String sort, String written, List<String> known) {
    return known.stream()
        .filter(written::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> unknown(sort, written, known));
  }

  private static Failure unknown(String sort, String written, List<String> known) {
    List<String> longer =
        known.stream()
            .filter(name -> name.regionMatches(true, 0, written, 0, written.length()))
            .toList();
    return Failure.usage(
        "NumSpot has no "
            + sort
            + " \""
            + written
            + "\". The nearest "
            + (longer.size() == 1 ? "is " : "are ")
            + Words.list(longer.isEmpty() ? Spelling.closest(written, known) : longer)
            + ".");
  }

  private void add(String topic, PoolPlan.Result result, String text) {
    checks.add(new PoolPlan.Check(topic, result, text));
  }
}

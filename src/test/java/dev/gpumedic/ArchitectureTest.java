package dev.gpumedic;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gpumedic.evidence.Unknown;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.gpumedic");

  /** What each package uses directly. It may also use what those use. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          Map.entry("support", List.of()),
          Map.entry("evidence", List.of("support")),
          Map.entry("change", List.of("evidence")),
          Map.entry("source.cluster", List.of("evidence")),
          Map.entry("source.archive", List.of("evidence")),
          Map.entry("facts", List.of("evidence")),
          Map.entry("playbook", List.of("facts", "change")),
          Map.entry("diagnosis", List.of("playbook")),
          Map.entry("remedy", List.of("diagnosis", "source.cluster")),
          Map.entry("onboard", List.of("remedy")),
          Map.entry("plan", List.of("change")),
          Map.entry("fleet", List.of("onboard")),
          Map.entry("assistant", List.of("fleet", "plan", "source.archive")),
          Map.entry("view", List.of("assistant")),
          Map.entry("cli", List.of("view")));

  static Set<String> layers() {
    return USES.keySet();
  }

  @ParameterizedTest
  @MethodSource("layers")
  void aLayerUsesOnlyThoseBelowIt(String layer) {
    Set<String> allowed = reach(layer);
    String[] forbidden = packages(USES.keySet().stream().filter(other -> !allowed.contains(other)));

    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of(layer)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .allowEmptyShould(true)
        .check(CLASSES);
  }

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(packages(USES.keySet().stream())).check(CLASSES);
  }

  @Test
  void noViewTouchesASource() {
    noClasses()
        .that()
        .resideInAPackage("dev.gpumedic.view..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(Stream.of("source.cluster", "source.archive")))
        .check(CLASSES);
  }

  @Test
  void onlyTheClusterLayerUsesTheKubernetesClient() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gpumedic.source.cluster..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.fabric8.kubernetes..")
        .check(CLASSES);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.gpumedic.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(CLASSES.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .doesNotHaveDuplicates();
  }

  @Test
  void theModelUsesNoAnalysis() {
    noClasses()
        .that()
        .resideInAPackage("dev.gpumedic.facts.model")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.gpumedic.facts..")
                .and(resideOutsideOfPackages("..facts.model", "..facts.logs")))
        .check(CLASSES);
  }

  /** Everything else goes through askFor or ifKnown, so that no gap is dropped unawares. */
  @Test
  void unknownIsCaughtOnlyToAskForItOrToPassItOn() {
    List<String> catching =
        CLASSES.stream()
            .filter(
                type ->
                    type.getTryCatchBlocks().stream()
                        .flatMap(block -> block.getCaughtThrowables().stream())
                        .anyMatch(caught -> caught.isEquivalentTo(Unknown.class)))
            .map(type -> type.getName().replaceAll(".*\\.|\\$.*", ""))
            .toList();

    assertThat(catching)
        .contains("Unknown")
        .isSubsetOf("Unknown", "ClusterFacts", "Evaluation", "FitSimulation", "HostFacts");
  }

  private static Set<String> reach(String layer) {
    return Stream.concat(
            Stream.of(layer), USES.get(layer).stream().flatMap(used -> reach(used).stream()))
        .collect(Collectors.toSet());
  }

  private static String[] packages(Stream<String> layers) {
    // The analyses and the vendors' code use each other's packages, so they share a layer.
    return layers
        .flatMap(layer -> layer.equals("facts") ? Stream.of(layer, "vendor") : Stream.of(layer))
        .map(layer -> "dev.gpumedic." + layer + "..")
        .toArray(String[]::new);
  }
}

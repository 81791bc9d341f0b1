package dev.gpumedic.source.cluster.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.kube.Kinds;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadWideningTest {
  @Test
  void aFewObjectsAreReadOneByOne() {
    List<Scope> few = many(at -> new Scope.Named("ml", "pod-" + at)).subList(0, 3);
    assertThat(ReadWidening.plan(Kinds.POD, few).keySet()).containsExactlyElementsOf(few);
  }

  @Test
  void manyInOneNamespaceAreOneList() {
    List<Scope> asked = many(at -> new Scope.Named("ml", "pod-" + at));
    assertThat(ReadWidening.plan(Kinds.POD, asked))
        .isEqualTo(Map.of(new Scope.InNamespace("ml"), asked));
  }

  @Test
  void manyNodesOrNamespacesAreOneList() {
    assertThat(ReadWidening.plan(Kinds.POD, many(at -> new Scope.OnNode("node-" + at))))
        .containsOnlyKeys(Scope.ALL);
    assertThat(ReadWidening.plan(Kinds.EVENT, many(at -> new Scope.InNamespace("team-" + at))))
        .containsOnlyKeys(Scope.ALL);
  }

  @Test
  void noConfigMapIsReadThatWasNotAskedFor() {
    List<Scope> asked = many(at -> new Scope.Named("ml", "map-" + at));
    assertThat(ReadWidening.plan(Kinds.CONFIG_MAP, asked).keySet())
        .containsExactlyElementsOf(asked);
  }

  private static List<Scope> many(IntFunction<Scope> scope) {
    return IntStream.range(0, ReadWidening.MANY).mapToObj(scope).toList();
  }
}

package dev.gpumedic.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.support.document.Tree;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MergePatchesTest {
  @Property(seed = "5", tries = 300)
  void thePatchBetweenTwoVersionsTurnsOneIntoTheOther(
      @ForAll("objects") Tree from, @ForAll("objects") Tree to) {
    assertThat(MergePatches.plain(from, MergePatches.between(from, to))).isEqualTo(to);
  }

  @Provide
  Arbitrary<Tree> objects() {
    return mappings(3);
  }

  private static Arbitrary<Tree> mappings(int depth) {
    Arbitrary<Tree> leaves =
        Arbitraries.of(
            Tree.of("x"),
            Tree.of(""),
            Tree.of(1),
            Tree.texts(List.of()),
            Tree.texts(List.of("a", "b")));
    return Arbitraries.maps(
            Arbitraries.of("a", "b", "containers"),
            depth == 0 ? leaves : Arbitraries.oneOf(leaves, mappings(depth - 1)))
        .ofMaxSize(3)
        .map(Tree.Fields::new);
  }
}

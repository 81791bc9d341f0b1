package dev.gpumedic.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.facts.model.OperatorProduct;
import dev.gpumedic.facts.reach.ReachRules;
import dev.gpumedic.support.document.Tables;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesTest {
  @Test
  void aUsersItemsComeBeforeTheBuiltInOnes() {
    assertThat(tables("{table: reach, passiveKinds: widget}").get(ReachRules.class).passiveKinds())
        .startsWith("widget")
        .contains("configmap");
  }

  @Test
  void aUsersValueWinsAndTheRestStays() {
    OperatorProduct product =
        tables("{table: operator, vendor: nvidia, upgrade: {holdLabel: site/hold}}")
            .get(OperatorProduct.class, "nvidia");

    assertThat(product.upgrade().holdLabel()).isEqualTo("site/hold");
    assertThat(product.upgrade().stateLabel()).isEqualTo("nvidia.com/gpu-driver-upgrade-state");
  }

  @Test
  void replacingDropsOnlyThatVendorsDocuments() {
    Tables tables = tables("{table: operator, vendor: nvidia, replace: true, title: Ours}");

    assertThat(tables.get(OperatorProduct.class, "nvidia").gate()).isEmpty();
    assertThat(tables.get(OperatorProduct.class, "rebellions").gate()).isNotEmpty();
  }

  @Test
  void aReplacedVendorKeepsItsTables() {
    Tables tables = tables("{vendor: nvidia, name: NVIDIA, device: GPU, resource: nvidia.com/gpu}");

    assertThat(tables.find(OperatorProduct.class, "nvidia")).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {table: raech} | there is no table "raech"
          {table: reach, pasiveKinds: [a]} | use passiveKinds
          {table: sharing, shared: "("} | should be an RE2 pattern
          {table: redaction, replace: true} | cannot be changed
          """)
  void aMistakeIsNamed(String document, String problem) {
    assertThat(folder(document).problems()).singleElement().asString().contains(problem);
  }

  private static Tables tables(String document) {
    return Knowledge.with(folder(document)).vendors().tables();
  }

  private static PlaybookFolder folder(String document) {
    return new PlaybookFolder(Map.of("site.yaml", document));
  }
}

package dev.gpumedic.playbook.spec;

import dev.gpumedic.facts.driver.FaultCodes;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tables;
import java.util.List;

/**
 * A line that a log, a status or an event may hold.
 *
 * @param set the kind of text that it is searched in, as a step's {@code signatures} names it
 * @param matches an RE2 pattern
 * @param unless it does not apply if this matches anywhere in the same text
 * @param needsContext its pattern is loose, so it counts only where a step names its set
 * @param candidates the causes that print it, the commonest first
 */
public record Signature(
    @Key("signature") Located id,
    @Key("in") List<String> set,
    Located matches,
    Located unless,
    boolean needsContext,
    String means,
    List<Located> candidates) {
  /** With the fault codes that its pattern asks for. */
  public Signature withCodes(Tables tables) {
    if (!matches.text().contains(FaultCodes.PLACEHOLDER)) {
      return this;
    }
    Located expanded = new Located(FaultCodes.expand(matches.text(), tables), matches.line());
    return new Signature(id, set, expanded, unless, needsContext, means, candidates);
  }

  public String name() {
    return id.text();
  }
}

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
 * @param within if given, only the first line that matches this is looked at
 * @param unless it does not apply if this matches anywhere in the same text
 * @param needsContext its pattern is loose, so it counts only where a step names its set
 * @param candidates the causes that print it, the commonest first
 */
public record Signature(
    @Key("signature") Located id,
    @Key("in") List<String> set,
    Located matches,
    Located within,
    Located unless,
    boolean needsContext,
    String means,
    List<Located> candidates) {
  private static final String MEANING = "<meaning>";

  /** With the fault codes that its pattern asks for; one for each, if it quotes their meanings. */
  public List<Signature> withCodes(Tables tables) {
    if (!matches.text().contains(FaultCodes.PLACEHOLDER)) {
      return List.of(this);
    }
    Located any = new Located(FaultCodes.expand(matches.text(), tables), matches.line());
    List<Signature> perCode =
        !means.contains(MEANING)
            ? List.of()
            : FaultCodes.askedFor(matches.text(), tables).stream()
                .map(
                    code ->
                        new Signature(
                            new Located(name() + "-" + code.code(), id.line()),
                            set,
                            new Located(FaultCodes.narrow(matches.text(), code), matches.line()),
                            any,
                            unless,
                            needsContext,
                            means.replace(MEANING, code.means()),
                            candidates))
                .toList();
    return perCode.isEmpty()
        ? List.of(new Signature(id, set, any, within, unless, needsContext, means, candidates))
        : perCode;
  }

  public String name() {
    return id.text();
  }
}

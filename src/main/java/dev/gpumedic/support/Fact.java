package dev.gpumedic.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Publishes to playbooks a record component, a public method that takes nothing or one text, or a
 * static method in {@code facts.published} whose one parameter is the owner of the fact. A
 * published fact is part of the public contract: it is never renamed or removed.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Fact {
  /** Its line in the fact reference. */
  String value();
}

package dev.laneway.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Locale;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** For the tests that prove a contract suite with a broken plugin. */
final class Breaches {
    /** For a plugin whose fault is that something never happens. */
    static final Duration SHORT_PATIENCE = Duration.ofSeconds(2);

    private Breaches() {}

    /** Runs the suite's test that bears the rule's number. */
    static void assertBreaks(Rule rule, Contract suite, String detail, Object... arguments) {
        Method test =
                AnnotationSupport.findAnnotatedMethods(suite.getClass(), Test.class, HierarchyTraversalMode.TOP_DOWN)
                        .stream()
                        .filter(method -> ruleOf(method) == rule)
                        .findFirst()
                        .orElseThrow();
        ThrowingCallable running = () -> ReflectionSupport.invokeMethod(test, suite, arguments);
        assertBreaks(rule, running, detail);
    }

    static Rule ruleOf(Method test) {
        return Rule.valueOf(test.getName().replaceAll("(\\d+)_.*", "_$1").toUpperCase(Locale.ROOT));
    }

    static void assertBreaks(Rule rule, ThrowingCallable contractTest, String detail) {
        assertThatThrownBy(contractTest)
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(rule.quote() + "\nBut: ")
                .hasMessageContaining(detail);
    }
}

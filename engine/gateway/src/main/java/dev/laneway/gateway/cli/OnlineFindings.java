package dev.laneway.gateway.cli;

import dev.laneway.core.Setup;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.sdk.check.CheckResult;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Each runtime's and channel's own check, under its id. */
final class OnlineFindings {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    private OnlineFindings() {}

    static List<Finding> of(Setup setup) {
        return setup.checkOnline(TIME_LIMIT).stream()
                .flatMap(OnlineFindings::findings)
                .toList();
    }

    /** What is checked without {@code --online}. An extension that cannot be built has been reported already. */
    static List<Finding> ofStarts(Setup setup) {
        return setup.checkStarts(TIME_LIMIT).stream()
                .filter(outcome -> outcome instanceof CheckOutcome.Checked
                        || (outcome instanceof CheckOutcome.Broken broken && wasBuilt(broken, setup)))
                .flatMap(OnlineFindings::findings)
                .toList();
    }

    /** A failure to build is among its plugin's problems, and a check's own failure is not. */
    private static boolean wasBuilt(CheckOutcome.Broken broken, Setup setup) {
        return setup.plugins().stream()
                .flatMap(plugin -> plugin.problem().stream())
                .noneMatch(problems -> problems.contains(broken.problem()));
    }

    private static Stream<Finding> findings(CheckOutcome outcome) {
        String id = outcome.extension().id();
        return switch (outcome) {
            case CheckOutcome.Checked checked -> checked.results().stream().map(result -> finding(id, result));
            case CheckOutcome.Unchecked unchecked ->
                Stream.of(Finding.unchecked(
                        id, "The " + unchecked.extension() + " is unchecked: it offers no online check."));
            case CheckOutcome.Broken broken ->
                Stream.of(Finding.failed(
                        id, "The " + broken.extension() + " could not be checked: " + sentence(broken.problem())));
        };
    }

    private static Finding finding(String id, CheckResult result) {
        String detail = result.subject() + ": " + sentence(result.detail());
        return result.remedy()
                .map(remedy -> Finding.failed(id, detail + " " + sentence(remedy)))
                .orElseGet(() -> Finding.passed(id, detail));
    }

    private static String sentence(String text) {
        return text.strip().replaceFirst("(?<=[^.!?])\\z", ".");
    }
}

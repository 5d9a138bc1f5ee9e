package ${package};

import dev.laneway.sdk.tool.Tool;
import dev.laneway.testkit.ToolContract;

/** Inherits a test for each rule of a tool. */
class WordCountTest extends ToolContract {
    @Override
    protected Tool createTool() {
        return new WordCount();
    }

    @Override
    protected String exampleArguments() {
        return "{\"text\": \"one two three\"}";
    }
}

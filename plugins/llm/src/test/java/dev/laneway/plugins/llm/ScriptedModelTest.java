package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.ToolCall;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fakes do refuse, so that a test in which they find no violation says something. JSON has single quotes here. */
class ScriptedModelTest {
    private static final String USER = "{'role':'user','content':'hi'}";
    private static final String RESULT =
            "{'role':'user','content':[{'type':'tool_result','tool_use_id':'c','content':'x'}]}";
    private static final String CALL = "{'type':'tool_use','id':'c','name':'t','input':{}}";

    private final ScriptedModel model = ScriptedModel.start();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @BeforeEach
    void reasonAndCall() {
        model.follow(exchange -> exchange.think("plan").callTools(new ToolCall("c", "t", "{}")));
    }

    @AfterEach
    void close() throws IOException {
        client.close();
        model.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /v1/chat/completions | 'messages':[USER],'max_output_tokens':9                              | Unknown parameter
            /v1/chat/completions | 'messages':[USER],'tools':[{'type':'function','function':{'name':'a.b'}}] | does not match pattern
            /v1/chat/completions | 'messages':[USER,{'role':'tool','tool_call_id':'c','content':'x'}]   | must be a response
            /v1/chat/completions | 'messages':[USER,USER]                                               | must alternate
            /v1/chat/completions | 'messages':[{'role':'tool','content':[{'type':'image_url'}]}]        | only allowed
            /v1/responses        | 'input':[USER],'max_tokens':9                                        | Unknown parameter
            /v1/responses        | 'input':[USER],'tools':[{'type':'function','function':{'name':'t'}}] | tools[0].name
            /v1/responses        | 'input':[{'role':'assistant','content':[{'type':'input_text'}]}]     | output_text
            /v1/responses        | 'input':[USER,{'type':'function_call','call_id':'c','name':'t','arguments':'{}'}] | No tool output
            /v1/responses        | 'input':[USER,{'type':'reasoning','id':'rs_1','summary':[]}]         | not persisted
            /v1/responses        | 'input':[{'type':'reasoning','id':'rs_1','summary':[],'encrypted_content':'x'}] | not be verified
            /v1/messages         | 'messages':[USER]                                                    | max_tokens
            /v1/messages         | 'max_tokens':9,'messages':[{'role':'user','content':[{'type':'text','text':' '}]}] | non-whitespace
            /v1/messages         | 'max_tokens':9,'messages':[USER,{'role':'assistant','content':'So'}] | prefill
            /v1/messages         | 'max_tokens':9,'messages':[USER],'thinking':{'type':'adaptive','block_binding':{}} | Extra inputs
            /api/chat            | 'messages':[{'role':'user','content':[]}]                            | cannot unmarshal array
            /api/chat            | 'messages':[USER],'num_ctx':9                                        | ignored the field
            /api/chat            | 'messages':[USER],'options':{'num_ctx':1}                            | in silence
            """)
    void aFaultIsAViolation(String path, String fields, String words) throws Exception {
        post(path, fields.replace("USER", USER));

        assertThat(model.violations()).singleElement().asString().contains(words);
    }

    @Test
    void anthropicWantsItsThinkingUnchangedAndAfterTheSameConversation() throws Exception {
        String signature = post("/v1/messages", "'max_tokens':9,'messages':[" + USER + "]")
                .replaceFirst("(?s).*(sealed\\w+).*", "$1");
        String thinking = "{'type':'thinking','thinking':'plan','signature':'" + signature + "'}";

        assertThat(replay(thinking + "," + CALL, "")).contains("message_stop");
        assertThat(replay(CALL + "," + thinking, "")).contains("cannot be modified");
        assertThat(replay(thinking.replace("plan", "plot") + "," + CALL, "")).contains("Invalid `signature`");
        assertThat(replay(thinking + "," + CALL, ",'system':'Be brief.'"))
                .contains("bound to a different conversation");
    }

    @Test
    void responsesWantsTheReasoningThatLedToACall() throws Exception {
        post("/v1/responses", "'input':[" + USER + "]");

        assertThat(post(
                        "/v1/responses",
                        "'input':[" + USER + ",{'type':'function_call','call_id':'c','name':'t','arguments':'{}'},"
                                + "{'type':'function_call_output','call_id':'c','output':'x'}]"))
                .contains("without its required 'reasoning' item");
    }

    private String replay(String blocks, String more) throws Exception {
        model.follow(exchange -> exchange.answer("Done."));
        return post(
                "/v1/messages",
                "'max_tokens':9,'messages':[" + USER + ",{'role':'assistant','content':[" + blocks + "]}," + RESULT
                        + "]" + more);
    }

    private String post(String path, String fields) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(model.baseUrl()).resolve(path))
                .header("anthropic-version", "2023-06-01")
                .POST(HttpRequest.BodyPublishers.ofString(
                        ("{'model':'m','stream':true," + fields + "}").replace('\'', '"')))
                .build();
        return client.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
}

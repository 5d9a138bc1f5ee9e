/** The four protocols of model servers. LangChain4j writes each request, and a dialect adds what it cannot express. The streams are read here, because LangChain4j's readers drop stop reasons, late errors, signatures and the order of reasoning blocks. */
@NullMarked
package dev.laneway.plugins.llm.dialect;

import org.jspecify.annotations.NullMarked;

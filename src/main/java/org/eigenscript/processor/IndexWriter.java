package org.eigenscript.processor;

import java.util.List;

/** Writes the index that the tools read: a line for each builtin, with its name, topic, arguments and doc between tabs. */
final class IndexWriter {
    private IndexWriter() {}

    static String index(List<Topic> topics) {
        StringBuilder index = new StringBuilder();
        for (Topic topic : topics) {
            for (Declaration builtin : topic.builtins()) {
                String doc = builtin.attributes().text("doc").replaceAll("\\s+", " ");
                index.append(String.join("\t", builtin.name(), topic.title(), builtin.argumentText(), doc))
                        .append('\n');
            }
        }
        return index.toString();
    }
}

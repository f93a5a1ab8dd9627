package org.eigenscript.platform;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Why a file failed, in the operating system's words. Java drops those words where it has a class for them. */
public final class FileErrors {
    private FileErrors() {}

    /** A byte string, without the path. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "File exists";
        }
        if (failure instanceof NotDirectoryException) {
            return "Not a directory";
        }
        if (failure instanceof DirectoryNotEmptyException) {
            return "Directory not empty";
        }
        String text = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        if (text == null) {
            return "Input/output error";
        }
        // A stream gives the path first, and then the reason in parentheses.
        int open = text.endsWith(")") ? text.lastIndexOf(" (") : -1;
        return Bytes.fromPlatform(open < 0 ? text : text.substring(open + 2, text.length() - 1));
    }
}

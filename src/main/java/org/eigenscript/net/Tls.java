package org.eigenscript.net;

import io.netty.channel.ChannelHandler;
import io.netty.handler.ssl.SslHandler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;

/** The client's side of TLS. It always checks the chain and the name; a variable only chooses whom to trust. */
final class Tls {
    private static final String TRUST_VARIABLE = "SSL_CERT_FILE";

    private final SSLContext context;

    Tls(Host host) {
        String file = host.env(TRUST_VARIABLE);
        boolean isChosen = file != null && !file.isEmpty();
        try {
            context = file != null && isChosen ? trusting(host.readFile(file)) : SSLContext.getDefault();
        } catch (IOException | GeneralSecurityException e) {
            throw ScriptError.io(
                    isChosen
                            ? TRUST_VARIABLE + ": cannot read certificates from '" + file + "'"
                            : "cannot set up TLS: " + Bytes.fromPlatform(String.valueOf(e.getMessage())));
        }
    }

    private static SSLContext trusting(byte[] pem) throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        for (Certificate certificate :
                CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem))) {
            trusted.setCertificateEntry(Integer.toString(trusted.size()), certificate);
        }
        if (trusted.size() == 0) {
            throw new CertificateException("no certificates");
        }
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managers.getTrustManagers(), null);
        return context;
    }

    ChannelHandler handler(String host, int port) {
        SSLEngine engine = context.createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        SslHandler handler = new SslHandler(engine);
        // The request's own deadline covers the handshake.
        handler.setHandshakeTimeoutMillis(0);
        return handler;
    }
}

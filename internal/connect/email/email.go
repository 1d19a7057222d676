// Package email sends notices by SMTP, as plain text.
package email

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/textproto"
	"net/url"
	"strings"

	"github.com/wneessen/go-mail"

	"quorate/internal/connect/remote"
	"quorate/internal/followup/notice"
	"quorate/internal/followup/outbox"
)

// Server is a mail server, and how to use it.
type Server struct {
	// URL is smtp://HOST:PORT for STARTTLS, or smtps://HOST:PORT for TLS from the start.
	URL                      *url.URL
	Username, Password, From string
	// Unencrypted does without STARTTLS, which is otherwise required.
	Unencrypted bool
}

// Send is a notice.Mail.
func (s Server) Send(ctx context.Context, id, address string, n notice.Notice) error {
	message, err := s.compose(id, address, n)
	if err != nil {
		return outbox.GiveUp(errors.New("the sender's or the recipient's address is not valid"))
	}
	// Ending this context closes the connection, which the library leaves open after some failures.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	client, err := mail.NewClient(s.URL.Hostname(), s.options(ctx)...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	if message.IsDelivered() {
		return nil // A failure to say goodbye must not send it again.
	}
	return explain(cmp.Or(ctx.Err(), err))
}

func (s Server) compose(id, address string, n notice.Notice) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(s.From), message.To(address)); err != nil {
		return nil, err
	}
	sender := message.GetFrom()[0].Address
	message.SetMessageIDWithValue(id + sender[strings.LastIndex(sender, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	// A mail program would decode a title that is spelt as an encoded word.
	message.Subject(strings.ReplaceAll(n.Subject, "=?", "= ?"))
	paragraphs := append([]string{n.Subject}, n.Paragraphs...)
	message.SetBodyString(mail.TypeTextPlain, strings.TrimSpace(strings.Join(append(paragraphs, n.Link), "\n\n"))+"\n")
	return message, nil
}

func (s Server) options(ctx context.Context) []mail.Option {
	dial, port, policy := new(net.Dialer).DialContext, "587", mail.TLSMandatory
	if s.URL.Scheme == "smtps" {
		dial, port = new(tls.Dialer).DialContext, "465"
	}
	if s.URL.Scheme == "smtps" || s.Unencrypted {
		policy = mail.NoTLS // This is about STARTTLS alone.
	}
	options := []mail.Option{mail.WithTLSPolicy(policy), mail.WithDialContextFunc(func(_ context.Context, network, _ string) (net.Conn, error) {
		connection, err := dial(ctx, network, net.JoinHostPort(s.URL.Hostname(), cmp.Or(s.URL.Port(), port)))
		if err == nil {
			context.AfterFunc(ctx, func() { _ = connection.Close() })
		}
		return connection, err
	})}
	if s.Username != "" {
		options = append(options, mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin), mail.WithUsername(s.Username), mail.WithPassword(s.Password))
	}
	return options
}

// explain keeps the server's code, and none of its words, which name hosts and people.
func explain(err error) error {
	if refused, ok := errors.AsType[*mail.SendError](err); ok {
		explained := fmt.Errorf("the mail server failed with code %d at: %s", refused.ErrorCode(), refused.Reason)
		if refused.Reason == mail.ErrSMTPRcptTo && refused.ErrorCode()/100 == 5 {
			return outbox.GiveUp(explained)
		}
		return explained
	}
	if refused, ok := errors.AsType[*textproto.Error](err); ok {
		return fmt.Errorf("the mail server refused the connection or the login, with code %d", refused.Code)
	}
	// The library has no types for these.
	for _, extension := range []string{"STARTTLS", "SMTP AUTH"} {
		if strings.Contains(err.Error(), "does not support "+extension) {
			return fmt.Errorf("the mail server does not offer %s, so nothing was sent; check its port", extension)
		}
	}
	return remote.Explain(err)
}

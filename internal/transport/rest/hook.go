package rest

import (
	"context"
	"io"
	"net/http"

	"quorate/internal/base/refusal"
	"quorate/internal/transport/web"
)

// maxHookBytes is more than other requests may have, since a forge sends whole pull requests.
const maxHookBytes = 4 << 20

// hook takes a forge's webhook, whose signature stands in for a credential.
func (r *Router) hook(w http.ResponseWriter, req *http.Request) {
	ctx, cancel := context.WithTimeout(req.Context(), web.RequestTime)
	defer cancel()
	body, err := io.ReadAll(http.MaxBytesReader(w, req.Body, maxHookBytes))
	if err != nil {
		r.Fail(w, req, refusal.TooLarge.Errorf("the webhook was cut off, or is past the limit of %d MiB; the sweep will find what it was about", maxHookBytes>>20))
		return
	}
	box, err := r.Outbox(ctx)
	if err == nil {
		err = box.Hook(ctx, req.PathValue("name"), req.Header.Get, body)
	}
	if err != nil {
		r.Fail(w, req, err)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}

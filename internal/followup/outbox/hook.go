package outbox

import (
	"context"

	"quorate/internal/base/refusal"
)

// ForgePrefix starts the name of a forge's receiver, and can start no other.
const ForgePrefix = "forge:"

// Hook stores the work that a forge's webhook calls for, so that the forge is answered at once.
func (o *Outbox) Hook(ctx context.Context, forge string, header func(string) string, body []byte) error {
	r := o.receiver(ForgePrefix + forge)
	if r == nil {
		return refusal.NotFound.Errorf("the settings name no forge %.40q; a webhook goes to /hooks/ and the forge's name", forge)
	}
	messages, err := r.Hook(header, body)
	if err != nil {
		return err
	}
	return o.Send(ctx, messages...)
}

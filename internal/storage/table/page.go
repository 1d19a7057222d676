package table

// PageBuilder decides where a page ends, so that it ends at the same item in every adapter.
type PageBuilder struct {
	Limit int
	Page  Page
	bytes int
}

// Add appends the next matching item and returns true, or, if the page is full, notes that there are more.
func (p *PageBuilder) Add(item Item) bool {
	if p.Full() {
		p.Page.More = true
		return false
	}
	p.Page.Items = append(p.Page.Items, item)
	p.bytes += item.Size()
	return true
}

// Full reports whether the page takes no more items.
func (p *PageBuilder) Full() bool {
	return p.bytes >= MaxPageBytes || (p.Limit > 0 && len(p.Page.Items) == p.Limit)
}

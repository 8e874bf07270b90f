"""Reading what people type. Each parser gives a value or raises `Declined`."""
